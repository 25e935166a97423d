package dev.ghostline.simulation.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/**
 * The reliable calls of one connection in one direction. Each that was accepted must run, once and
 * in the order of its lane, or be counted as dropped at either end.
 */
final class Ledger {
  /** More than a message's header, its ticket and the reply that it may cause. */
  static final int OVERHEAD_BYTES = 48;

  private final String name;
  private final List<Queue<Integer>> lanes =
      List.of(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());
  private int skipped;
  private int counted;
  private int ran;

  /** At least as much as was ever queued, so a backlog cannot have been larger. */
  long bytes;

  Ledger(String name) {
    this.name = name;
  }

  void onAccepted(int lane, int number) {
    lanes.get(lane).add(number);
  }

  void onRun(int lane, int number) {
    Queue<Integer> waiting = lanes.get(lane);
    if (!waiting.contains(number)) {
      throw new AssertionError("A call %s ran twice, or out of order".formatted(name));
    }
    while (waiting.remove() != number) {
      skipped++;
    }
    ran++;
  }

  void onCounted() {
    counted++;
  }

  int progress() {
    return ran + counted;
  }

  /** On every tick. */
  void checkNothingSkipped() {
    if (skipped > counted) {
      throw new AssertionError("A call %s was passed over, and not counted".formatted(name));
    }
  }

  boolean isSettled() {
    return unaccounted() <= 0;
  }

  void checkSettled() {
    assertThat(unaccounted())
        .as("calls %s that neither ran nor were counted", name)
        .isNotPositive();
  }

  private int unaccounted() {
    return skipped + lanes.stream().mapToInt(Queue::size).sum() - counted;
  }
}
