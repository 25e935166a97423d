package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DropCause;
import dev.ghostline.testing.LinkFaults;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExactlyOnceTest {
  private static final int CALLS = 100_000;

  @NetClass
  abstract static class Tally extends Actor {
    final IntArrayList seen = new IntArrayList();

    @Server(reliable = true, withValidation = false)
    abstract void up(int n);

    @Client(reliable = true)
    abstract void down(int n);

    @Client(reliable = false)
    abstract void maybeDown(int n);

    void up_Implementation(int n) {
      seen.add(n);
    }

    void down_Implementation(int n) {
      seen.add(n);
    }

    void maybeDown_Implementation(int n) {
      seen.add(n);
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Tally.class);
  private final Tally first = two.spawn(Tally.class, two.annPlayer);
  private final Tally copy = two.atAnn(first);

  @BeforeEach
  void spoilTheLine() {
    two.game
        .network()
        .setFaults(
            LinkFaults.NONE
                .withLoss(0.25)
                .withDuplication(0.1)
                .withReordering(0.2)
                .withDelay(Duration.ofMillis(30)));
  }

  @Test
  void reliableCallsRunExactlyOnceAndInOrderBothWays() {
    for (int n = 0; n < CALLS; n++) {
      copy.up(n);
      first.down(n);
      if (n % 50 == 0) {
        two.game.step();
      }
    }
    two.game.runUntil(() -> first.seen.size() >= CALLS && copy.seen.size() >= CALLS);
    two.settle();

    int[] expected = IntStream.range(0, CALLS).toArray();
    assertThat(Arrays.mismatch(first.seen.toIntArray(), expected))
        .as("first wrong call up")
        .isEqualTo(-1);
    assertThat(Arrays.mismatch(copy.seen.toIntArray(), expected))
        .as("first wrong call down")
        .isEqualTo(-1);
  }

  @Test
  void unreliableCallsRunAtMostOnceAndNeverAfterALaterOne() {
    for (int n = 0; n < 2000; n++) {
      first.maybeDown(n);
      two.game.step();
    }

    assertThat(copy.seen.toIntArray())
        .isSorted()
        .doesNotHaveDuplicates()
        .hasSizeBetween(1000, 1600);
    assertThat(two.ann.stats().dropped(DropCause.OUT_OF_ORDER)).isPositive();
  }
}
