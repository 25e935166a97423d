package dev.ghostline.archive.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code -Dseeds=N} seeds from {@code -Dseed=S} on. A failure names its seed. */
class RecordedGameTest {
  @Test
  void replaysMatchTheServerAndKeepItsSecretsUnderRandomPlay(@TempDir Path folder) {
    long first = Long.getLong("seed", 1);
    long count = Long.getLong("seeds", System.getProperty("seed") == null ? 40 : 1);
    long wordsFound = 0;
    for (long seed = first; seed < first + count; seed++) {
      try {
        RecordedGame game = new RecordedGame(seed, folder);
        game.run();
        wordsFound += game.wordsFound;
      } catch (Throwable e) {
        throw new AssertionError("Seed " + seed + " failed; repeat it with -Dseed=" + seed, e);
      }
    }
    assertThat(wordsFound).isGreaterThan(100 * (count - 1));
  }
}
