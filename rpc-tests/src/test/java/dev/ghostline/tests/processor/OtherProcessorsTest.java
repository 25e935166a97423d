package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.file;
import static dev.ghostline.tests.processor.Sources.gun;
import static dev.ghostline.tests.processor.Sources.marshaler;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A class waits for the types that other processors generate. */
class OtherProcessorsTest {
  private static final JavaFileObject LATE =
      file(
          "game.Late",
          """
          public class Late extends Actor {
            public static final int LIMIT = 12;
            public record Shot(int power) {}
          """
              + marshaler("Dates", "Date")
              + "}");

  @TempDir Path directory;

  @Test
  void aParameter() throws Exception {
    JavaFileObject gun =
        gun(
            """
            @Client(reliable = true) abstract void fire(List<Late.@Nullable Shot> shots);
            void fire_Implementation(List<Late.Shot> shots) {}
            """);

    assertThat(signatureOf(gun)).contains("list of nullable record(power int,)");
  }

  @Test
  void aRecordComponent() throws Exception {
    assertThat(signatureOf(gun("record Burst(Late.Shot first) {} @Replicated Burst burst;")))
        .contains("record(first record(power int,),)");
  }

  @Test
  void aMarshaler() throws Exception {
    assertThat(signatureOf(gun("@Replicated @UseMarshalers(Late.Dates.class) Date when;")))
        .contains("marshaled variable Dates");
  }

  @Test
  void aConstant() throws Exception {
    assertThat(signatureOf(gun("@Replicated @MaxLength(Late.LIMIT) String name;")))
        .contains("string 12");
  }

  @Test
  void aBaseClass() throws Exception {
    assertThat(signatureOf(file("game.Gun", "@NetClass class Gun extends Late {}")))
        .isEqualTo("game.Gun");
  }

  @Test
  void aTypeThatNeverComesIsNamed() {
    assertThat(Build.alone().run(gun("@Replicated Missing missing;")).errors())
        .map(error -> error.getMessage(Locale.ROOT))
        .contains("Gun has no stubs, because Missing cannot be resolved")
        .anyMatch(message -> message.contains("cannot find symbol"));
  }

  private String signatureOf(JavaFileObject gun) throws Exception {
    Compilation compilation = Build.alongside(new Generator()).accepts(gun);
    return Jar.of(compilation, directory).load("game.Gun").signature();
  }

  @SupportedAnnotationTypes("*")
  private static final class Generator extends AbstractProcessor {
    private boolean done;

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!done) {
        done = true;
        try (Writer out = processingEnv.getFiler().createSourceFile("game.Late").openWriter()) {
          out.write(Build.textOf(LATE));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
