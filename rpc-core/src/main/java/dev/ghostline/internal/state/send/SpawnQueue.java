package dev.ghostline.internal.state.send;

import java.util.ArrayList;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The actors that are relevant to a viewer and not sent yet, by priority and time waited. */
final class SpawnQueue {
  private static final long RESORT_MICROS = 200_000;

  /** What has only just become relevant still has a priority, so nearness orders a fresh batch. */
  private static final double HEAD_START_MICROS = 500_000;

  /** The next to go is last. Among equals, the one that was spawned first. */
  private static final Comparator<Watch> ORDER =
      (first, second) -> {
        int byPriority = Double.compare(first.priority, second.priority);
        return byPriority != 0
            ? byPriority
            : Long.compare(second.actor.entity.id(), first.actor.entity.id());
      };

  private final Vantage vantage;
  private final ArrayList<Watch> waiting = new ArrayList<>();
  private long sortedAtMicros;
  private int sortedSize;

  SpawnQueue(Vantage vantage) {
    this.vantage = vantage;
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  void add(Watch watch, long micros) {
    if (!watch.inSpawnQueue && !watch.announced) {
      watch.inSpawnQueue = true;
      watch.queuedAtMicros = micros;
      waiting.add(watch);
    }
  }

  void sort(long micros) {
    if (waiting.size() == sortedSize && micros - sortedAtMicros < RESORT_MICROS) {
      return;
    }
    waiting.removeIf(watch -> watch.hasEnded() || watch.announced);
    for (int i = 0; i < waiting.size(); i++) {
      Watch watch = waiting.get(i);
      watch.priority =
          vantage.weight(watch.actor.entity)
              * (HEAD_START_MICROS + (double) (micros - watch.queuedAtMicros));
    }
    waiting.sort(ORDER);
    sortedAtMicros = micros;
    sortedSize = waiting.size();
  }

  @Nullable Watch poll() {
    while (!waiting.isEmpty()) {
      Watch watch = waiting.remove(waiting.size() - 1);
      sortedSize = waiting.size();
      if (!watch.hasEnded() && !watch.announced) {
        return watch;
      }
    }
    return null;
  }
}
