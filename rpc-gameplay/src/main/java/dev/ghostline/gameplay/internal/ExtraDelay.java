package dev.ghostline.gameplay.internal;

/**
 * How far behind the view clock one transform is drawn, so that the clock need not wait for slow
 * ones. It follows from what the server has sent and from the view time alone. So the server finds
 * the same when it judges a shot, and takes no client's word for it.
 */
public final class ExtraDelay {
  /** How much faster than the clock a transform runs while its delay shrinks. */
  public static final double CATCH_UP = 0.15;

  /** The farthest actors are sent in every fourth tick. */
  private static final int MOST_SKIPPED_TICKS = 3;

  /** A ramp's ends and its begin are each sent to half a millisecond. */
  private static final double ROUNDING_SECONDS = 0.002;

  /** A change of the delay. While that grows, the transform stands still. */
  private static final class Ramp {
    double from;
    double to;
    double begin;

    /** Its begin; or when it was sent, if it does not go on from the one before. */
    double countsFrom;

    double at(double viewTime) {
      double elapsed = Math.max(0, viewTime - begin);
      return to > from ? Math.min(to, from + elapsed) : Math.max(to, from - CATCH_UP * elapsed);
    }
  }

  /** Newest first. The earlier ones serve the views that are still there. */
  private final Ramp[] ramps = {new Ramp(), new Ramp(), new Ramp(), new Ramp()};

  private boolean isNew = true;
  private boolean hasBeenSet;

  /** False for most transforms, whose ramps then need never be read. */
  boolean hasBeenSet() {
    return hasBeenSet;
  }

  /** Takes the ramp that was sent. */
  void follow(SentTransform sent, double updateTime) {
    hasBeenSet |= sent.delay() != 0 || sent.delayBefore() != 0;
    if (!hasBeenSet) {
      isNew = false;
      return;
    }
    Ramp latest = ramps[0];
    if (latest.to != sent.delay()
        || latest.from != sent.delayBefore()
        || latest.begin != sent.pacedAt()) {
      // One was missed, as when nobody had the actor. A client that gets it now has only this one.
      boolean breaks = Math.abs(at(sent.pacedAt()) - sent.delayBefore()) > ROUNDING_SECONDS;
      latest = ramps[ramps.length - 1];
      System.arraycopy(ramps, 0, ramps, 1, ramps.length - 1);
      ramps[0] = latest;
      latest.from = sent.delayBefore();
      latest.to = sent.delay();
      latest.begin = sent.pacedAt();
      latest.countsFrom = breaks ? Math.min(latest.begin, updateTime) : latest.begin;
    }
    if (isNew) {
      isNew = false;
      for (int i = 1; i < ramps.length; i++) {
        ramps[i].from = latest.from;
        ramps[i].to = latest.from;
      }
    }
  }

  /** The share that is due to its own rate. */
  double at(double viewTime) {
    if (!hasBeenSet) {
      return 0;
    }
    int index = 0;
    while (index < ramps.length - 1 && viewTime < ramps[index].countsFrom) {
      index++;
    }
    return ramps[index].at(viewTime);
  }

  /**
   * The share that is due to rates by distance: one tick where the rate halves, and three where it
   * halves again. It rises evenly, so the two ends need not agree exactly on the distance.
   */
  public static double ofDistance(SentTransform sent, double distance, double tickSeconds) {
    double ticks = 2 * distance / sent.fullRateDistance() - 1;
    return ticks > 0 ? Math.min(MOST_SKIPPED_TICKS, ticks) * tickSeconds : 0;
  }
}
