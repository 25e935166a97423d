package dev.ghostline.processor.model;

import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * Finds the class files whose type annotations the compiler hides, as javac does before JDK 22.
 * Those are of records from a jar or an earlier build, and of a {@code @NetClass} that Gradle has
 * processed again without compiling it.
 */
public final class ClassFiles {
  private static final List<StandardLocation> LOCATIONS =
      List.of(
          StandardLocation.CLASS_PATH,
          StandardLocation.PATCH_MODULE_PATH,
          StandardLocation.MODULE_PATH,
          StandardLocation.CLASS_OUTPUT);

  private enum Origin {
    SOURCE,
    CLASS_FILE,
    UNKNOWN
  }

  private final ProcessingEnvironment environment;
  private final Elements elements;
  private final boolean compilerHidesAnnotations;
  private final Map<TypeElement, Optional<ClassFile>> found = new HashMap<>();

  public ClassFiles(ProcessingEnvironment environment) {
    this.environment = environment;
    elements = environment.getElementUtils();
    compilerHidesAnnotations =
        Runtime.version().feature() < 22
            && !elements.getClass().getName().startsWith("org.eclipse.");
  }

  /** Empty if the compiler shows all of the type's annotations. */
  public Optional<ClassFile> of(TypeElement type) {
    return compilerHidesAnnotations ? found.computeIfAbsent(type, this::find) : Optional.empty();
  }

  private Optional<ClassFile> find(TypeElement type) {
    Origin origin = originOf(type);
    ModuleElement module = elements.getModuleOf(type);
    String moduleName = module == null ? "" : module.getQualifiedName().toString();
    if (origin == Origin.SOURCE || moduleName.matches("(java|jdk)\\..*")) {
      return Optional.empty();
    }
    String path = elements.getBinaryName(type).toString().replace('.', '/') + ".class";
    for (StandardLocation location : LOCATIONS) {
      String within = location.isModuleOrientedLocation() ? moduleName + "/" : "";
      Optional<byte[]> bytes = read(location, within, path);
      if (bytes.isPresent()) {
        return Optional.of(new ClassFile(bytes.get(), environment));
      }
    }
    if (origin == Origin.CLASS_FILE) {
      throw new MisuseException(
          type,
          "The class file of %s, which says what is @Nullable, is on neither the class path nor"
              + " the module path: put it there, or compile with JDK 22 or later",
          type);
    }
    return Optional.empty();
  }

  /** A type that is being compiled may have left an older class file on the class path. */
  private Origin originOf(TypeElement type) {
    try {
      return Trees.instance(environment).getTree(type) == null ? Origin.CLASS_FILE : Origin.SOURCE;
    } catch (IllegalArgumentException wrapped) {
      // Gradle and IntelliJ wrap the environment. Both delete the older class file first.
      return Origin.UNKNOWN;
    }
  }

  private Optional<byte[]> read(StandardLocation location, String within, String path) {
    try (InputStream in =
        environment.getFiler().getResource(location, within, path).openInputStream()) {
      return Optional.of(in.readAllBytes());
    } catch (IOException | IllegalArgumentException | NullPointerException notThere) {
      // javac throws the unchecked ones for a location that is not set, or lacks the module.
      return Optional.empty();
    }
  }
}
