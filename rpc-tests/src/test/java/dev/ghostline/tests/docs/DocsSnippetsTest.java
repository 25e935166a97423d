package dev.ghostline.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.testing.compile.Compiler;
import dev.ghostline.processor.GhostlineProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles each page's {@link Snippet}s, with the processor, against this module's class path. */
class DocsSnippetsTest {
  private static final Path ROOT = Path.of("..");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  private static List<String> errorsOf(List<String> page) {
    List<Snippet> snippets = Snippet.allOf(page);
    if (snippets.isEmpty()) {
      return List.of();
    }
    return Compiler.javac()
        .withProcessors(new GhostlineProcessor())
        .compile(snippets)
        .errors()
        .stream()
        .map(error -> "line " + error.getLineNumber() + ": " + error.getMessage(Locale.ROOT))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theMarkedSnippetsCompile(Path page) throws IOException {
    assertThat(errorsOf(Files.readAllLines(page))).as("errors in %s", page).isEmpty();
  }

  @Test
  void anErrorNamesTheLineOfThePage() {
    String page =
        """
        ```java
        not marked, so not compiled
        ```
        ```java compile
        import java.nio.file.Path;
        @NetClass public class Door extends Actor { Path model; }
        ```
        ```java compile(World world)
        Path model = world.spawn(Door.class).model;
        world.spawn(Door.class).open();
        ```
        """;

    assertThat(errorsOf(page.lines().toList()))
        .singleElement()
        .asString()
        .startsWith("line 10: cannot find symbol");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void noJavaIsLeftUnmarked(Path page) throws IOException {
    assertThat(Files.readAllLines(page)).as("fences of %s", page).doesNotContain("```java");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theLinksToFilesLeadSomewhere(Path page) throws IOException {
    assertThat(Pattern.compile("]\\((?!https?:)([^)#]+)").matcher(Files.readString(page)).results())
        .allSatisfy(link -> assertThat(page.resolveSibling(link.group(1))).exists());
  }

  @Test
  void aMisspeltMarkIsRefused() {
    assertThatThrownBy(() -> errorsOf(List.of("```java compiled", "```")))
        .hasMessage("Line 1 has the unknown mark compiled");
  }
}
