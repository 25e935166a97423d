package dev.ghostline.internal.state.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.spi.NetType;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("deprecation") // It drives the stubs as the engine does.
class HistoryTest {
  @NetClass
  static class Four extends Actor {
    @Replicated long first;
    @Replicated long second;
    @Replicated long third;
    @Replicated long fourth;
  }

  /** Its slots begin to vary one after another, and the last never does. */
  private static long[] slotsAt(long tick) {
    return new long[] {tick / 700, -tick, tick / 90, 7};
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 5, 70, 200})
  void findsTheVersionOfAnyTickWhateverTheGapsAndTheOrder(int longestGap) {
    SplittableRandom random = new SplittableRandom(longestGap);
    Layouts layouts = new Layouts();
    History history =
        new History(
            layouts.shapeOf(
                List.of(layouts.of(NetType.of(Four.class)).project(Audiences.EVERYONE))));
    TreeSet<Long> ticks = new TreeSet<>();
    for (int step = 0; step < 3_000; step++) {
      long newest = ticks.isEmpty() ? 1 : ticks.last();
      long tick = newest + random.nextInt(random.nextInt(4) == 0 ? -longestGap : 1, longestGap);
      if ((ticks.isEmpty() || tick > ticks.first()) && ticks.add(tick)) {
        history.add(tick, slotsAt(tick));
      }
      while (ticks.size() > 1 && random.nextInt(60) < ticks.size() - 10) {
        ticks.pollFirst();
        history.removeOldest();
        history.shrink();
      }
      long asked = newest - random.nextInt(-2, 30 * longestGap);
      int found = history.at(asked);
      assertThat(found == History.NONE).isEqualTo(ticks.floor(asked) == null);
      if (found != History.NONE) {
        long[] slots = new long[4];
        history.copy(found, slots);
        assertThat(slots).isEqualTo(slotsAt(ticks.floor(asked)));
      }
      assertThat(history.varying()).doesNotContain(3);
      assertThat(history.countAfter(asked)).isEqualTo(ticks.tailSet(asked, false).size());
    }
  }
}
