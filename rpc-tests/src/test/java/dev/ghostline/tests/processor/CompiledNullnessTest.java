package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.file;
import static dev.ghostline.tests.processor.Sources.gun;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.JavaFileObjects;
import dev.ghostline.processor.GhostlineProcessor;
import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is nullable does not depend on whether the processor is shown source or class files. */
class CompiledNullnessTest {
  private static List<String> fromSource;
  @TempDir Path directory;

  @BeforeAll
  static void compileAllAtOnce(@TempDir Path root) throws Exception {
    fromSource = signatures(Javac.against().compile(root, RichGame.SOURCES));
  }

  @Test
  void recordsOnTheClassPath() throws Exception {
    Jar library = Javac.against().compile(directory, RichGame.LIBRARY);
    Jar game = Javac.against(library).compile(directory, List.of(RichGame.GAME));

    assertThat(signatures(game, library)).isEqualTo(fromSource);
  }

  @Test
  void recordsOnTheModulePath() throws Exception {
    List<File> modules = new ArrayList<>(Build.modulePath());
    Jar library =
        compileModule(
            "lib { requires transitive dev.ghostline; exports lib; }", RichGame.LIBRARY, modules);
    modules.add(library.path().toFile());
    Jar game = compileModule("game { requires lib; }", List.of(RichGame.GAME), modules);

    assertThat(signatures(game, library)).isEqualTo(fromSource);
  }

  /** Gradle does this when a type has changed that only the stubs name. */
  @Test
  void aClassThatIsProcessedAgainButNotCompiled() throws Exception {
    Jar library = Javac.against().compile(directory, RichGame.LIBRARY);
    Jar game = Javac.against(library).with("-proc:none").compile(directory, List.of(RichGame.GAME));

    Jar stubs =
        Javac.against(game, library)
            .using(inAWrappedEnvironment())
            .alsoProcessing(List.of("game.Rifle"))
            .compile(directory, List.of(file("game.Changed", "class Changed {}")));

    assertThat(signatures(stubs, game, library)).isEqualTo(fromSource);
  }

  @Test
  void sourceBeatsTheClassFileOfAnEarlierBuild() throws Exception {
    String members = "record Tag(@Nullable String text) {} @Replicated Tag tag;";
    Jar earlier = Javac.against().with("-proc:none").compile(directory, List.of(gun(members)));

    Jar now =
        Javac.against(earlier).compile(directory, List.of(gun(members.replace("@Nullable", ""))));

    assertThat(now.load("game.Gun").signature()).contains("record(text string");
  }

  private static List<String> signatures(Jar... jars) throws Exception {
    return Game.load(RichGame.CLASSES, jars).signatures();
  }

  private Jar compileModule(String descriptor, List<JavaFileObject> sources, List<File> modules)
      throws Exception {
    JavaFileObject info = JavaFileObjects.forSourceString("module-info", "module " + descriptor);
    Path root = Files.createTempDirectory(directory, "module");
    return new Javac()
        .with("--module-path", Javac.pathOf(modules), "--class-path", directory.toString())
        .compile(root, Stream.concat(Stream.of(info), sources.stream()).toList());
  }

  /** The processor, as a build tool runs it: it cannot reach javac's own classes. */
  private static Processor inAWrappedEnvironment() {
    Processor processor = new GhostlineProcessor();
    return proxy(
        Processor.class,
        (self, method, arguments) -> {
          if (method.getName().equals("init")) {
            Object real = arguments[0];
            arguments[0] =
                proxy(ProcessingEnvironment.class, (it, asked, with) -> asked.invoke(real, with));
          }
          return method.invoke(processor, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
