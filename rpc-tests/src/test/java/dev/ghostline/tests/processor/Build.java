package dev.ghostline.tests.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.processor.GhostlineProcessor;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** Runs the compiler as a game's build does. */
final class Build {
  /** Marks the line of a snippet on which an error is expected. */
  private static final String MARK = "// here";

  private final Compiler compiler;

  private Build(List<Processor> processors, Jar... libraries) {
    compiler =
        Compiler.javac()
            .withProcessors(processors)
            .withClasspath(classPath(libraries))
            .withOptions("-Xlint:all,-processing");
  }

  static Build against(Jar... libraries) {
    return new Build(List.of(new GhostlineProcessor()), libraries);
  }

  static Build alone() {
    return against();
  }

  static Build withoutTheProcessor() {
    return new Build(List.of());
  }

  static Build alongside(Processor other) {
    return new Build(List.of(other, new GhostlineProcessor()));
  }

  static List<File> classPath(Jar... libraries) {
    return Stream.concat(
            Stream.of(Actor.class, NetClass.class, Nullable.class).map(Build::locationOf),
            Stream.of(libraries).map(Jar::path))
        .map(Path::toFile)
        .toList();
  }

  /** The core and all that its descriptor requires. */
  static List<File> modulePath() throws ClassNotFoundException {
    return Stream.concat(
            classPath().stream(),
            Stream.of(
                    Class.forName("org.slf4j.Logger"), Class.forName("it.unimi.dsi.fastutil.Hash"))
                .map(type -> locationOf(type).toFile()))
        .toList();
  }

  static Path locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  static String textOf(JavaFileObject file) {
    try {
      return file.getCharContent(true).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Compilation run(JavaFileObject... sources) {
    return compiler.compile(sources);
  }

  /** Asserts that there is not even a warning. */
  Compilation accepts(JavaFileObject... sources) {
    Compilation compilation = run(sources);
    assertThat(compilation).succeededWithoutWarnings();
    return compilation;
  }

  /** Asserts that there is just one error, and that it is on the marked line of the last file. */
  void rejects(String message, JavaFileObject... sources) {
    JavaFileObject faulty = sources[sources.length - 1];
    List<String> lines = textOf(faulty).lines().toList();
    long marked = 1 + lines.stream().takeWhile(line -> !line.contains(MARK)).count();

    List<Diagnostic<? extends JavaFileObject>> errors = run(sources).errors();

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0).getMessage(Locale.ROOT)).contains(message);
    assertThat(errors.get(0).getSource().getName()).isEqualTo(faulty.getName());
    assertThat(errors.get(0).getLineNumber()).as("line of %s", errors).isEqualTo(marked);
  }
}
