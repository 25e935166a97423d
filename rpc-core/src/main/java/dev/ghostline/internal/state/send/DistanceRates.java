package dev.ghostline.internal.state.send;

/**
 * Sends far actors less often: beyond a distance in every second tick, and beyond twice that in
 * every fourth. All viewers use the same ticks, so that they still share their baselines.
 */
final class DistanceRates {
  /** The longest period, in ticks. */
  static final int SLOWEST = 4;

  /** Distances are measured again after this many ticks, unless a leap makes that sooner. */
  private static final int RATING_TICKS = 2 * SLOWEST;

  /** Infinite if all go at the full rate. */
  private final double fullRateDistance;

  /**
   * A move of this length, by an actor or its viewer, has their distance measured again at once.
   * After a shorter one, the delay with which a client draws the actor still covers its old rate.
   */
  final double leapDistance;

  DistanceRates(double fullRateDistance) {
    this.fullRateDistance = fullRateDistance;
    leapDistance = fullRateDistance / 4;
  }

  boolean isOn() {
    return fullRateDistance < Double.POSITIVE_INFINITY;
  }

  /** The rows of a block that may be sent in a tick. */
  long due(BlockView view, Vantage vantage, long tick) {
    long leapt = view.leapt;
    view.leapt = 0;
    if (!isOn() || tick % SLOWEST == 0) {
      return -1L;
    }
    if (tick - view.ratedTick >= RATING_TICKS
        || vantage.travelled() - view.ratedAtTravelled >= leapDistance) {
      view.ratedTick = tick;
      view.ratedAtTravelled = vantage.travelled();
      rate(view, -1L, vantage);
    }
    return leapt | ~(tick % 2 == 0 ? view.quarterRate : view.quarterRate | view.halfRate);
  }

  /** The leap itself is not held back: until it comes, a client expects the old rate. */
  void onLeap(BlockView view, long row, Vantage vantage) {
    view.leapt |= row;
    rate(view, row, vantage);
  }

  /** A row that rests keeps the full rate, so the start of its next move is not held back. */
  private void rate(BlockView view, long rows, Vantage vantage) {
    view.halfRate &= ~rows;
    view.quarterRate &= ~rows;
    for (long left = rows & view.visible & ~view.block.resting(); left != 0; left &= left - 1) {
      double remoteness =
          vantage.remoteness(view.watch(Long.numberOfTrailingZeros(left)).actor.entity);
      if (remoteness > 2 * fullRateDistance) {
        view.quarterRate |= left & -left;
      } else if (remoteness > fullRateDistance) {
        view.halfRate |= left & -left;
      }
    }
  }
}
