package dev.ghostline.gameplay.interpolation;

/**
 * The recent samples of some floats. {@link #seek} finds the two around the view time, and leaves
 * the blending to the caller.
 */
final class Timeline {
  /** A second and more at 60 Hz. Faster updates are thinned out to fit. */
  private static final int CAPACITY = 128;

  private static final double CLOSEST_SECONDS = 1.0 / 125;

  /** Silence for longer than this, and than {@link #MOST_MISSED} updates, means a rest. */
  private static final double SILENCE_SECONDS = 0.25;

  private static final int MOST_MISSED = 3;

  private final int width;
  private final double[] times = new double[CAPACITY];
  private final boolean[] jumps = new boolean[CAPACITY];
  private final float[] values;
  private int newest;
  private int count;
  private boolean resting = true;

  /** The time from one update to the next, when none is lost. */
  private double interval = Double.POSITIVE_INFINITY;

  private double maxExtrapolation;
  private int from;
  private int to;
  private float blend;
  private float blendRate;

  Timeline(int width) {
    this.width = width;
    values = new float[CAPACITY * width];
  }

  void setMaxExtrapolation(double seconds) {
    maxExtrapolation = checkExtrapolation(seconds);
  }

  static double checkExtrapolation(double seconds) {
    if (!(seconds >= 0 && seconds <= 1)) {
      throw new IllegalArgumentException("Extrapolation must be 0 to 1 s, but is " + seconds);
    }
    return seconds;
  }

  /**
   * Opens a sample for {@link #put}, or returns false if it is older than the newest.
   *
   * @param jump whether the value got here without passing the places in between
   * @param rests whether it is known to stay like this until the next sample
   */
  boolean add(ViewClock clock, double time, boolean jump, boolean rests) {
    if (count == 0) {
      append(time, true);
    } else if (time > times[newest]) {
      follow(clock, time, jump);
    } else if (time < times[newest]) {
      return false;
    }
    resting = rests;
    return true;
  }

  private void follow(ViewClock clock, double time, boolean jump) {
    double gap = time - times[newest];
    boolean silent = gap > Math.max(SILENCE_SECONDS, MOST_MISSED * interval);
    if (!resting) {
      interval = Math.min(gap, interval * 1.1);
    }
    double step = Math.min(gap, Double.isFinite(interval) ? interval : 1.0 / 60);
    boolean rested = resting || silent;
    clock.observe(time, time - (rested ? step : Math.min(gap, MOST_MISSED * step)));
    if (rested && gap > 1.5 * step) {
      // It began to move one update ago, not when it was last heard of.
      int still = newest;
      append(time - step, false);
      System.arraycopy(values, still * width, values, newest * width, width);
    }
    if (jump || jumps[newest] || times[newest] - times[before(newest)] >= CLOSEST_SECONDS) {
      append(time, jump);
    } else {
      times[newest] = time;
    }
  }

  private void append(double time, boolean jump) {
    newest = (newest + 1) % CAPACITY;
    count = Math.min(CAPACITY, count + 1);
    times[newest] = time;
    jumps[newest] = jump;
  }

  private static int before(int index) {
    return (index + CAPACITY - 1) % CAPACITY;
  }

  void put(int channel, float value) {
    values[newest * width + channel] = value;
  }

  void seek(double time) {
    to = newest;
    int age = 0;
    while (age < count - 1 && times[before(to)] > time) {
      to = before(to);
      age++;
    }
    boolean ahead = time >= times[newest];
    if (age >= count - 1 || (ahead && (resting || jumps[to]))) {
      hold(to);
    } else if (jumps[to]) {
      hold(before(to));
    } else {
      from = before(to);
      double gap = times[to] - times[from];
      double past = time - times[to];
      blend = (float) (1 + (ahead ? extrapolation(past) : past) / gap);
      blendRate = past <= maxExtrapolation ? (float) (1 / gap) : 0;
    }
  }

  private void hold(int index) {
    from = index;
    to = index;
    blend = 0;
    blendRate = 0;
  }

  /** Goes on up to the bound, waits there, and if still no news comes, returns to what is known. */
  private double extrapolation(double past) {
    double overdue = Math.max(0, past - maxExtrapolation - SILENCE_SECONDS);
    return Math.max(0, Math.min(past, maxExtrapolation) - overdue);
  }

  float from(int channel) {
    return values[from * width + channel];
  }

  float to(int channel) {
    return values[to * width + channel];
  }

  /** 0 at {@link #from} and 1 at {@link #to}; more while extrapolating. */
  float blend() {
    return blend;
  }

  float value(int channel) {
    return from(channel) + (to(channel) - from(channel)) * blend;
  }

  /** How fast a channel changes, per second. */
  float rate(int channel) {
    return (to(channel) - from(channel)) * blendRate;
  }
}
