package dev.ghostline.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A moment of each fuzzer, without Jazzer, so that the targets keep working and reaching deep. */
class FuzzRegressionTest {
  static List<Path> findings() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/test/resources/fuzz-findings"))) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** Each lies in the directory of its target. */
  @ParameterizedTest
  @MethodSource("findings")
  void whatTheFuzzerFoundDoesNoHarm(Path finding) throws IOException {
    FuzzTarget target = Fuzz.TARGETS.get(finding.getParent().getFileName().toString()).get();
    byte[] input = Files.readAllBytes(finding);

    assertThat(catchThrowable(() -> target.run(input))).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "handshake, 60",
    "server, 200",
    "client, 200",
    "gameplay-server, 100",
    "gameplay-client, 100",
    "ride-server, 100",
    "ride-client, 100",
    "stun, 1000",
    "decoder, 5000",
    "description, 500",
    "builds, 200",
    "save, 200",
    "replay, 300"
  })
  void seedsReachTheGameAndTheirMutationsDoNoHarm(String name, int mutations) {
    FuzzTarget target = Fuzz.TARGETS.get(name).get();
    List<byte[]> seeds = target.seeds();
    assertThat(seeds).isNotEmpty().allMatch(target::run);

    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < mutations; i++) {
      byte[] input = seeds.get(i % seeds.size()).clone();
      for (int flips = 1 + random.nextInt(3); flips > 0; flips--) {
        input[random.nextInt(input.length)] ^= (byte) (1 << random.nextInt(8));
      }
      assertThat(catchThrowable(() -> target.run(input)))
          .as(() -> HexFormat.of().formatHex(input))
          .isNull();
    }
  }
}
