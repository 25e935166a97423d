package dev.ghostline.internal.util;

import java.time.Duration;

/** Durations in the unit of the engine's clocks, which count from the start of their endpoint. */
public final class Nanos {
  public static final long MICROSECOND = 1_000;
  public static final long MILLISECOND = 1_000_000;
  public static final long SECOND = 1_000_000_000;

  /** Before anything, yet safe to subtract from any time. */
  public static final long LONG_AGO = Long.MIN_VALUE / 4;

  /** About 73 years: longer than anything lasts, yet safe to add to any time. */
  public static final long FOREVER = Long.MAX_VALUE / 4;

  private Nanos() {}

  /** A duration that is not negative, and at most {@link #FOREVER}. */
  public static long of(Duration duration) {
    return duration.compareTo(Duration.ofNanos(FOREVER)) < 0 ? duration.toNanos() : FOREVER;
  }

  public static long ofSeconds(double seconds) {
    return Math.round(Math.min(seconds, 1e9) * SECOND);
  }

  public static double toSeconds(long nanos) {
    return (double) nanos / SECOND;
  }
}
