package dev.ghostline.archive.save;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real processes pass items between a player and the world, save without a pause, and are killed.
 */
class KilledWhileSavingTest {
  @Test
  void eachRestoresOneMomentWithEveryItemOnce(@TempDir Path directory) throws Exception {
    Random random = new Random(1);
    for (int kill = 0; kill < Integer.getInteger("kills", 2); kill++) {
      Process child = Child.start(List.of(), "save", directory.toString());
      int confirmed;
      try {
        BufferedReader lines = child.inputReader(UTF_8);
        confirmed = Integer.parseInt(lines.readLine());
        // Not a wait for anything: it picks the moment within the saves that follow.
        LockSupport.parkNanos(random.nextInt(80_000_000));
      } finally {
        child.toHandle().destroyForcibly();
        child.waitFor();
      }
      confirmed =
          child.inputReader(UTF_8).lines().mapToInt(Integer::parseInt).max().orElse(confirmed);

      Bench bench = new Bench();
      Child.open(bench, directory);
      bench.join("Ann");
      List<Things.Node> items = bench.world.actors(Things.Node.class);
      assertThat(items.stream().mapToInt(item -> item.number).sorted().toArray())
          .isEqualTo(IntStream.rangeClosed(1, Child.ITEMS).toArray());
      assertThat(items.stream().map(item -> item.pocket.coins).distinct().toList())
          .singleElement()
          .isIn(confirmed, confirmed + 1);
    }
  }
}
