package dev.ghostline.internal.state.capture;

/** Says which ticks are too long ago to serve as baselines. */
final class Horizon {
  private static final int REMEMBERED_TICKS = 1024;

  private final long[] microsByTick = new long[REMEMBERED_TICKS];
  private long tick;

  /** A version that was superseded by this tick is no longer needed. */
  long tick() {
    return tick;
  }

  void advance(long presentTick, long presentMicros, long spanMicros) {
    tick = Math.max(tick, presentTick - REMEMBERED_TICKS);
    microsByTick[(int) (presentTick % REMEMBERED_TICKS)] = presentMicros;
    while (presentMicros - microsByTick[(int) ((tick + 1) % REMEMBERED_TICKS)] > spanMicros) {
      tick++;
    }
  }
}
