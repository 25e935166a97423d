package dev.ghostline.gameplay.internal;

import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/**
 * What a transform replicates. Beside the place it says when the present spell of motion started or
 * the last one stopped, so a client never has to guess that from silence. All of it is 0 by
 * default, and only the place changes while it moves evenly.
 *
 * <p>The getters make any integers safe to use, since a server may be wrong.
 */
public final class SentTransform {
  public static final float USUAL_STEPS_PER_UNIT = 500;
  public static final double FINEST_PRECISION = 1e-6;
  public static final double COARSEST_PRECISION = 1e3;

  /** The largest scale, and its steps. */
  public static final float LARGEST_SCALE = 1e6f;

  private static final double SCALE_STEPS_PER_UNIT = 1000;

  /**
   * A start or a stop is a millisecond off at most, and only the one step beside it depends on it.
   */
  private static final double EDGE_STEPS_PER_SECOND = 1024;

  /** At 10 m/s, half of one is about a millimetre. */
  private static final double SAMPLE_STEPS_PER_SECOND = 4096;

  private static final int STARTED = 0;
  private static final int STOPPED = 1;
  private static final int SAMPLED = 2;

  private static final int FORMAT = 0;
  private static final int PACE = 1;
  private static final int PACED = 2;

  /** The format holds two floats. */
  private static final long LOW_HALF = (1L << Integer.SIZE) - 1;

  /** The pace holds three durations of up to 4 s. */
  private static final int DURATION_BITS = 12;

  private static final int DURATION_MASK = (1 << DURATION_BITS) - 1;

  /** Above them it says whether the place is relative to a parent, and is attached to that. */
  private static final long LINKED = 1L << (3 * DURATION_BITS);

  private static final long HELD = LINKED << 1;

  public final Triple position = new Triple();
  public final Quaternionf rotation = new Quaternionf();
  public final Triple scale = new Triple();
  public final Triple times = new Triple();
  public final Triple settings = new Triple();

  /** Where it was put, from its position, if it moved on before its first update. */
  public final Triple origin = new Triple();

  /** The place that was last written, before it was rounded. */
  private @Nullable Placement written;

  /** Whether a server's update has overwritten what this side set. */
  public boolean hasArrived() {
    return position.wasRead;
  }

  void read(Placement into) {
    double steps = stepsPerUnit();
    for (int axis = 0; axis < 3; axis++) {
      into.position.setComponent(axis, (float) ((double) position.get(axis) / steps));
    }
    into.rotation.set(rotation);
    readScale(into);
  }

  public void readScale(Placement into) {
    for (int axis = 0; axis < 3; axis++) {
      into.scale.setComponent(axis, (float) (1 + (double) scale.get(axis) / SCALE_STEPS_PER_UNIT));
    }
  }

  /**
   * Returns false if that is the place last written. With {@code keepsOrigin}, the position that it
   * had becomes the origin.
   */
  boolean write(Placement from, boolean keepsOrigin) {
    if (written != null && from.sameAs(written)) {
      return false;
    }
    written = written == null ? new Placement() : written;
    written.set(from);
    round(from, keepsOrigin);
    return true;
  }

  private void round(Placement from, boolean keepsOrigin) {
    double steps = stepsPerUnit();
    for (int axis = 0; axis < 3; axis++) {
      long value = Math.round(from.position.get(axis) * steps);
      origin.set(axis, keepsOrigin ? origin.get(axis) + position.get(axis) - value : 0);
      position.set(axis, value);
      scale.set(axis, Math.round((from.scale.get(axis) - 1.0) * SCALE_STEPS_PER_UNIT));
    }
    rotation.set(from.rotation);
  }

  public boolean hasOrigin() {
    return (origin.get(0) | origin.get(1) | origin.get(2)) != 0;
  }

  void readOrigin(Placement into) {
    read(into);
    for (int axis = 0; axis < 3; axis++) {
      double steps = (double) (position.get(axis) + origin.get(axis));
      into.position.setComponent(axis, (float) (steps / stepsPerUnit()));
    }
  }

  public boolean isMoving() {
    return times.get(STARTED) > times.get(STOPPED);
  }

  public double startedAt() {
    return (double) times.get(STARTED) / EDGE_STEPS_PER_SECOND;
  }

  double stoppedAt() {
    return (double) times.get(STOPPED) / EDGE_STEPS_PER_SECOND;
  }

  void start(double time) {
    times.set(STARTED, Math.max(Math.round(time * EDGE_STEPS_PER_SECOND), times.get(STOPPED) + 1));
  }

  /** It rounds up, so that a teleport is never shown before its tick. */
  void stop(double time) {
    times.set(
        STOPPED, Math.max((long) Math.ceil(time * EDGE_STEPS_PER_SECOND), times.get(STARTED)));
  }

  /** Takes back the last stop, given the one before it. */
  void undoStop(double earlierStop) {
    times.set(STOPPED, Math.round(earlierStop * EDGE_STEPS_PER_SECOND));
  }

  /** The time of the place that an update from a tick brings. */
  double sampledAt(double updateTime) {
    double sampled = (double) times.get(SAMPLED) / SAMPLE_STEPS_PER_SECOND;
    return Math.min(
        updateTime, !isMoving() ? stoppedAt() : sampled > 0 ? sampled : updateTime + sampled);
  }

  /** Stays the same between two samples. */
  void setSampleTime(double time) {
    times.set(SAMPLED, Math.max(1, Math.round(time * SAMPLE_STEPS_PER_SECOND)));
  }

  /** Stays the same from one update to the next, if each brings a new sample. */
  void setSampleAge(double seconds) {
    times.set(SAMPLED, -Math.round(seconds * SAMPLE_STEPS_PER_SECOND));
  }

  public float stepsPerUnit() {
    float steps = Float.intBitsToFloat((int) settings.get(FORMAT));
    return steps >= 0.5 / COARSEST_PRECISION && steps <= 2 / FINEST_PRECISION
        ? steps
        : USUAL_STEPS_PER_UNIT;
  }

  /** Infinite if the server has no rates by distance. */
  public float fullRateDistance() {
    float distance = Float.intBitsToFloat((int) (settings.get(FORMAT) >>> Integer.SIZE));
    return distance > 0 ? distance : Float.POSITIVE_INFINITY;
  }

  /** Returns whether they have changed. The place stays. */
  boolean setStepsPerUnit(float stepsPerUnit) {
    if (stepsPerUnit == stepsPerUnit()) {
      return false;
    }
    long steps = stepsPerUnit == USUAL_STEPS_PER_UNIT ? 0 : Float.floatToIntBits(stepsPerUnit);
    settings.set(FORMAT, (settings.get(FORMAT) & ~LOW_HALF) | steps);
    if (written != null) {
      round(written, /* keepsOrigin= */ false);
    }
    return true;
  }

  void setFullRateDistance(float distance) {
    long bits = Float.isFinite(distance) ? Float.floatToIntBits(distance) : 0;
    settings.set(FORMAT, bits << Integer.SIZE | (settings.get(FORMAT) & LOW_HALF));
  }

  public boolean isLinked() {
    return (settings.get(PACE) & LINKED) != 0;
  }

  public boolean isHeld() {
    return (settings.get(PACE) & HELD) != 0;
  }

  void setLink(boolean linked, boolean held) {
    // The same numbers mean another place now.
    written = null;
    settings.set(
        PACE, (settings.get(PACE) & (LINKED - 1)) | (linked ? LINKED : 0) | (held ? HELD : 0));
  }

  /** The usual time between its samples on a client; 0 for one in each tick. */
  public double interval() {
    return duration(0);
  }

  /** Its extra delay goes from the first of these to the second, from {@link #pacedAt} on. */
  double delayBefore() {
    return duration(1);
  }

  double delay() {
    return duration(2);
  }

  double pacedAt() {
    return (double) settings.get(PACED) / EDGE_STEPS_PER_SECOND;
  }

  void setPace(double interval, double delayBefore, double delay, double time) {
    settings.set(
        PACE,
        (settings.get(PACE) & (LINKED | HELD))
            | steps(interval)
            | steps(delayBefore) << DURATION_BITS
            | steps(delay) << (2 * DURATION_BITS));
    settings.set(PACED, Math.round(time * EDGE_STEPS_PER_SECOND));
  }

  /** A duration as it would arrive. */
  static double rounded(double seconds) {
    return (double) steps(seconds) / EDGE_STEPS_PER_SECOND;
  }

  private static long steps(double seconds) {
    return Math.min(DURATION_MASK, Math.round(seconds * EDGE_STEPS_PER_SECOND));
  }

  private double duration(int index) {
    long steps = (settings.get(PACE) >>> (index * DURATION_BITS)) & DURATION_MASK;
    return (double) steps / EDGE_STEPS_PER_SECOND;
  }
}
