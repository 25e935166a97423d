package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.Registration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Timers in game time, which is the sum of the ticks' lengths and so follows no wall clock. */
public final class Timers {
  /** Tick lengths are floats, so sixty sixtieths may fall just short of a second. */
  private static final long TOLERANCE = 20 * Nanos.MICROSECOND;

  private final PriorityQueue<Timer> queue =
      new PriorityQueue<>(
          Comparator.<Timer>comparingLong(timer -> timer.due)
              .thenComparingLong(timer -> timer.order));
  private final List<Timer> due = new ArrayList<>();
  private final Scene scene;
  private long now;
  private long started;
  private int sweepAt = 64;

  private final class Timer implements Registration {
    final Part owner;
    final long period;
    final long order = started++;
    @Nullable Runnable action;
    long due;

    Timer(Part owner, long delay, long period, Runnable action) {
      this.owner = owner;
      this.period = period;
      this.action = action;
      due = now + delay;
    }

    boolean isDead() {
      return action == null || owner.ending;
    }

    @Override
    public void remove() {
      scene.thread().check();
      action = null;
    }
  }

  Timers(Scene scene) {
    this.scene = scene;
  }

  public Registration start(Part owner, double seconds, boolean repeats, Runnable action) {
    if (!(repeats ? seconds > 0 : seconds >= 0)) {
      throw new IllegalArgumentException(
          "A timer cannot " + (repeats ? "repeat every " : "run after ") + seconds + " seconds");
    }
    if (queue.size() >= sweepAt) {
      queue.removeIf(Timer::isDead);
      sweepAt = Math.max(64, queue.size() * 2);
    }
    long delay = Nanos.ofSeconds(seconds);
    Timer timer = new Timer(owner, delay, repeats ? Math.max(1, delay) : 0, requireNonNull(action));
    queue.add(timer);
    return timer;
  }

  /** Runs what is due. A repeating timer runs at most once a tick, and keeps its phase. */
  void advance(float seconds) {
    now += Nanos.ofSeconds(seconds);
    while (!queue.isEmpty() && queue.element().due <= now + TOLERANCE) {
      due.add(queue.remove());
    }
    for (int i = 0; i < due.size() && !scene.isHalted(); i++) {
      Timer timer = due.get(i);
      if (timer.isDead()) {
        continue;
      }
      if (timer.period > 0) {
        timer.due += ((now + TOLERANCE - timer.due) / timer.period + 1) * timer.period;
        queue.add(timer);
      }
      try {
        requireNonNull(timer.action).run();
      } catch (Throwable error) {
        scene.errors().report(error);
      }
    }
    due.clear();
  }
}
