package dev.ghostline.internal.link.recovery;

import dev.ghostline.internal.util.Nanos;

/** The least sample of the last ten to twenty seconds. */
final class WindowedMinimum {
  private static final long WINDOW = 10 * Nanos.SECOND;

  private long current;
  private long previous;
  private long windowStart;

  WindowedMinimum(long assumed) {
    current = assumed;
    previous = assumed;
  }

  long get() {
    return Math.min(current, previous);
  }

  void add(long sample, long now) {
    if (now - windowStart > WINDOW) {
      previous = current;
      current = sample;
      windowStart = now;
    }
    current = Math.min(current, sample);
  }

  void restart(long sample, long now) {
    current = sample;
    previous = sample;
    windowStart = now;
  }
}
