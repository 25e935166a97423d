package dev.ghostline.tests.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.processor.GhostlineProcessor;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Runs the compiler on real directories, for what {@link Build} cannot do in memory. */
final class Javac {
  private final List<String> options =
      new ArrayList<>(List.of("-Xlint:all,-processing", "-Werror"));
  private List<String> compiledClasses = List.of();
  private Processor processor = new GhostlineProcessor();

  static String pathOf(List<?> entries) {
    return entries.stream().map(Object::toString).collect(Collectors.joining(File.pathSeparator));
  }

  static Javac against(Jar... libraries) {
    return new Javac().with("--class-path", pathOf(Build.classPath(libraries)));
  }

  Javac with(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  Javac using(Processor other) {
    processor = other;
    return this;
  }

  Javac alsoProcessing(List<String> classNames) {
    compiledClasses = classNames;
    return this;
  }

  /** Compiles files that lie under {@code root}, into a new directory there. */
  Jar compile(Path root, List<JavaFileObject> sources) throws IOException {
    Path classes = Files.createTempDirectory(root, "classes");
    List<Path> files = new ArrayList<>();
    for (JavaFileObject source : sources) {
      files.add(Sources.save(source, root));
    }
    with("-d", classes.toString());
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StringWriter output = new StringWriter();
    try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null)) {
      JavaCompiler.CompilationTask task =
          compiler.getTask(
              output,
              manager,
              null,
              options,
              compiledClasses,
              manager.getJavaFileObjectsFromPaths(files));
      task.setProcessors(List.of(processor));
      assertThat(task.call()).as("%s", output).isTrue();
    }
    return new Jar(classes);
  }
}
