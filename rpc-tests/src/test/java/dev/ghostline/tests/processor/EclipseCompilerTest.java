package dev.ghostline.tests.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Property;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A game that Eclipse or VS Code compiled plays against one that javac compiled. */
@ParameterizedClass
@ValueSource(strings = {"3.43.0", "3.46.0"})
@SuppressWarnings("deprecation") // It looks into the generated types.
class EclipseCompilerTest {
  /** Loading a compiler takes longer than running it, so the tests of a version share one. */
  private static URLClassLoader compiler;

  @Parameter String version;
  @TempDir Path directory;
  private final StringWriter messages = new StringWriter();

  @BeforeParameterizedClassInvocation
  static void load(String version) throws IOException {
    URL[] jar = {Path.of("target/dependency/ecj-" + version + ".jar").toUri().toURL()};
    compiler = new URLClassLoader(jar, EclipseCompilerTest.class.getClassLoader());
  }

  @AfterParameterizedClassInvocation
  static void unload() throws IOException {
    compiler.close();
  }

  @Test
  void everyFeatureGetsTheSchemaOfJavac() throws Exception {
    assertSameAsJavac(
        EverythingAtOnce.SOURCES,
        List.of("game.Calls", "game.State", "game.State$Player", "game.Holder"),
        accepts(EverythingAtOnce.SOURCES));
  }

  @Test
  void recordsFromSourceGetTheSchemaOfJavac() throws Exception {
    assertSameAsJavac(RichGame.SOURCES, RichGame.CLASSES, accepts(RichGame.SOURCES));
  }

  @Test
  void recordsFromEitherCompilersClassFilesGetTheSchemaOfJavac() throws Exception {
    for (Jar library : List.of(accepts(RichGame.LIBRARY), byJavac(RichGame.LIBRARY))) {
      Jar game = accepts(List.of(RichGame.GAME), library);

      assertSameAsJavac(RichGame.SOURCES, RichGame.CLASSES, game, library);
    }
  }

  @Test
  void javacReadsTheRecordsThatItCompiled() throws Exception {
    Jar library = accepts(RichGame.LIBRARY);
    Jar game = Jar.of(Build.against(library).accepts(RichGame.GAME), directory);

    assertSameAsJavac(RichGame.SOURCES, RichGame.CLASSES, game, library);
  }

  @Test
  void aStrayAnnotationIsStillAnError() throws Exception {
    JavaFileObject stray =
        Sources.file("game.Plain", "class Plain { void say(@MaxLength(8) String text) {} }");

    assertThat(compile(List.of(stray), directory.resolve("out"))).isFalse();
    assertThat(messages.toString()).contains("@MaxLength has no effect here");
  }

  private void assertSameAsJavac(List<JavaFileObject> sources, List<String> names, Jar... jars)
      throws Exception {
    Game expected = Game.load(names, byJavac(sources));
    Game actual = Game.load(names, jars);

    assertThat(actual.signatures()).containsExactlyElementsOf(expected.signatures());
    assertThat(orderOfOnRep(actual)).isEqualTo(orderOfOnRep(expected));
    assertThat(actual.schema().hash()).isEqualTo(expected.schema().hash());
  }

  private static List<Integer> orderOfOnRep(Game game) {
    return game.classes().stream()
        .flatMap(type -> NetType.of(type).properties().stream())
        .map(Property::declarationOrder)
        .toList();
  }

  private Jar byJavac(List<JavaFileObject> sources) throws IOException {
    return Jar.of(Build.alone().accepts(sources.toArray(JavaFileObject[]::new)), directory);
  }

  private Jar accepts(List<JavaFileObject> sources, Jar... libraries) throws Exception {
    Path classes = Files.createTempDirectory(directory, "classes");
    assertThat(compile(sources, classes, libraries)).as("%s", messages).isTrue();
    assertThat(messages.toString()).as("warnings in the stubs").doesNotContain("$$Net");
    return new Jar(classes);
  }

  private boolean compile(List<JavaFileObject> sources, Path classes, Jar... libraries)
      throws Exception {
    String classPath = Javac.pathOf(Build.classPath(libraries));
    List<String> arguments =
        new ArrayList<>(List.of("-17", "-warn:-unusedImport", "-cp", classPath));
    arguments.addAll(List.of("-d", classes.toString(), "-s", classes.toString()));
    arguments.addAll(List.of("-processor", "dev.ghostline.processor.GhostlineProcessor"));
    Path root = Files.createTempDirectory(directory, "src");
    for (JavaFileObject source : sources) {
      arguments.add(Sources.save(source, root).toString());
    }

    PrintWriter out = new PrintWriter(messages);
    return (boolean)
        compiler
            .loadClass("org.eclipse.jdt.core.compiler.batch.BatchCompiler")
            .getMethod(
                "compile",
                String[].class,
                PrintWriter.class,
                PrintWriter.class,
                compiler.loadClass("org.eclipse.jdt.core.compiler.CompilationProgress"))
            .invoke(null, arguments.toArray(String[]::new), out, out, null);
  }
}
