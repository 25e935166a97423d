package dev.ghostline.tests.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.ghostline.tests.processor.Sources.gun;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.ghostline.Actor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game is warned off what only stubs and the engine need, and off nothing else. */
class DeprecationTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "NetType.of(Gun.class)",
        "CallSink.of(this)",
        "Codecs.INT",
        "Codec.class",
        "Held.class",
        "RecordCodec.class",
        "Shape.VARYING",
        "Property.class",
        "RpcMethod.LANES",
        "IncomingCall.class",
        "ValueRules.class",
        "WireReader.class",
        "WireWriter.class"
      })
  void whatIsOnlyForStubsWarns(String use) {
    assertThat(Build.alone().run(gun("Object use() { return dev.ghostline.spi." + use + "; }")))
        .hadWarningContaining("has been deprecated");
  }

  @Test
  void whatAGameMayNeedDoesNot() {
    Build.alone()
        .accepts(
            gun(
                """
                int size() { return dev.ghostline.spi.Packer.of(this, 0, true).size(); }
                double asClientsSee(Quantizer grid, double x) { return grid.decode(grid.encode(x)); }
                Schema schema() { return Schema.of(Gun$$Net.load()); }
                """));
  }

  /** Stands in for javac's warning, which the core turns off because it uses all of these. */
  @Test
  void theCoreUsesNothingThatOthersHaveDeprecated() throws Exception {
    assertThat(
            new ClassFileImporter()
                .importUrl(Build.locationOf(Actor.class).toUri().toURL()).stream()
                    .flatMap(type -> type.getAccessesFromSelf().stream())
                    .filter(
                        access -> !access.getTargetOwner().getName().startsWith("dev.ghostline."))
                    .filter(
                        access ->
                            access.getTarget().isAnnotatedWith(Deprecated.class)
                                || access.getTargetOwner().isAnnotatedWith(Deprecated.class)))
        .isEmpty();
  }
}
