package dev.ghostline.processor;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.processor.model.ClassFiles;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.NetClassModel;
import dev.ghostline.processor.model.UnresolvedException;
import dev.ghostline.processor.read.NetClassReader;
import dev.ghostline.processor.read.Problems;
import dev.ghostline.processor.read.StrayAnnotations;
import dev.ghostline.processor.write.NetTypeWriter;
import dev.ghostline.processor.write.ShrinkerRules;
import java.io.IOException;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.lang.annotation.IncompleteAnnotationException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Checks each {@code @NetClass} and generates its stubs. A class's output depends on nothing but
 * that class and the types that it names, so builds may recompile it alone.
 */
public final class GhostlineProcessor extends AbstractProcessor {
  /** Classes that wait for a type from another processor. Elements do not outlive their round. */
  private final Set<String> waiting = new LinkedHashSet<>();

  private final Set<String> beingCompiled = new HashSet<>();

  /** For the compiler's service loader. */
  public GhostlineProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of(NetClass.class.getPackageName() + ".*");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Or -Xlint:all warns in every game that uses them.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    Mirrors mirrors =
        new Mirrors(
            processingEnv.getElementUtils(),
            processingEnv.getTypeUtils(),
            new ClassFiles(processingEnv));
    StrayAnnotations.find(round).printTo(processingEnv.getMessager());

    List<TypeElement> classes = new ArrayList<>();
    waiting.forEach(name -> classes.add(mirrors.require(name)));
    waiting.clear();
    classes.addAll(ElementFilter.typesIn(round.getElementsAnnotatedWith(NetClass.class)));
    classes.forEach(type -> beingCompiled.add(type.getQualifiedName().toString()));
    for (TypeElement type : classes) {
      process(type, mirrors, round.processingOver());
    }
    return true;
  }

  private void process(TypeElement type, Mirrors mirrors, boolean lastRound) {
    Problems problems = new Problems();
    try {
      NetClassReader reader = new NetClassReader(mirrors, problems, beingCompiled);
      Optional<NetClassModel> model = problems.attempt(() -> reader.read(type));
      if (problems.isEmpty()) {
        NetTypeWriter.write(model.orElseThrow()).writeTo(processingEnv.getFiler());
        ShrinkerRules.write(model.orElseThrow(), processingEnv);
      }
    } catch (UnresolvedException
        | AnnotationTypeMismatchException
        | IncompleteAnnotationException e) {
      if (!lastRound) {
        waiting.add(type.getQualifiedName().toString());
        return;
      }
      String missing =
          e instanceof UnresolvedException unresolved ? unresolved.what() : "an annotation's value";
      problems.add(type, "%s has no stubs, because %s cannot be resolved", type, missing);
    } catch (IOException e) {
      problems.add(type, "The stubs of %s cannot be written: %s", type, e);
    }
    problems.printTo(processingEnv.getMessager());
  }
}
