package dev.ghostline.internal.state.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 5, 70, 200})
  void findsTheVersionOfAnyTickWhateverTheGapsAndTheOrder(int longestGap) {
    SplittableRandom random = new SplittableRandom(longestGap);
    History history = new History(1);
    TreeSet<Long> ticks = new TreeSet<>();
    for (int step = 0; step < 3_000; step++) {
      long newest = ticks.isEmpty() ? 1 : ticks.last();
      long tick = newest + random.nextInt(random.nextInt(4) == 0 ? -longestGap : 1, longestGap);
      if ((ticks.isEmpty() || tick > ticks.first()) && ticks.add(tick)) {
        int at = history.add(tick);
        history.array()[at + 1] = -tick;
      }
      while (ticks.size() > 1 && random.nextInt(60) < ticks.size() - 10) {
        ticks.pollFirst();
        history.removeOldest();
        history.shrink();
      }
      long asked = newest - random.nextInt(-2, 30 * longestGap);
      int found = history.at(asked);
      assertThat(found == History.NONE ? null : -history.array()[found + 1])
          .isEqualTo(ticks.floor(asked));
      assertThat(history.countAfter(asked)).isEqualTo(ticks.tailSet(asked, false).size());
    }
  }
}
