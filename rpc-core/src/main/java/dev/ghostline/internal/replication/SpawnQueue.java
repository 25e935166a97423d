package dev.ghostline.internal.replication;

import java.util.ArrayList;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The entities that are relevant to a client and not sent yet, by priority and time waited. */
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
            : Long.compare(second.state.entity.id(), first.state.entity.id());
      };

  private final ClientView view;
  private final ArrayList<Watch> waiting = new ArrayList<>();
  private long sortedAt;
  private int sortedSize;

  SpawnQueue(ClientView view) {
    this.view = view;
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
    if (waiting.size() == sortedSize && micros - sortedAt < RESORT_MICROS) {
      return;
    }
    waiting.removeIf(watch -> watch.gone || watch.announced);
    for (int i = 0; i < waiting.size(); i++) {
      Watch watch = waiting.get(i);
      watch.priority =
          view.weight(watch.state.entity)
              * (HEAD_START_MICROS + (double) (micros - watch.queuedAtMicros));
    }
    waiting.sort(ORDER);
    sortedAt = micros;
    sortedSize = waiting.size();
  }

  @Nullable Watch poll() {
    while (!waiting.isEmpty()) {
      Watch watch = waiting.remove(waiting.size() - 1);
      sortedSize = waiting.size();
      if (!watch.gone && !watch.announced) {
        return watch;
      }
    }
    return null;
  }
}
