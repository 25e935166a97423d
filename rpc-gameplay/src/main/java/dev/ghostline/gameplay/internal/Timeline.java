package dev.ghostline.gameplay.internal;

/**
 * The recent samples of some floats, joined by straight lines. {@link #seek} finds the two around a
 * time, and leaves the blending to the caller.
 */
public final class Timeline {
  /** A second at 128 Hz. Faster samples are thinned out to fit. */
  private static final int CAPACITY = 128;

  private static final double CLOSEST_SECONDS = 1.0 / 130;

  /** How long a value waits at the end of its extrapolation, before it returns to what is known. */
  private static final double PATIENCE_SECONDS = 0.25;

  private final int width;
  private final double[] times = new double[CAPACITY];
  private final boolean[] jumps = new boolean[CAPACITY];
  private final float[] values;
  private int newest;
  private int count;
  private double jumpedAt;

  private int from;
  private int to;
  private float blend;
  private float blendRate;

  public Timeline(int width) {
    this.width = width;
    values = new float[CAPACITY * width];
  }

  public static double checkExtrapolation(double seconds) {
    if (!(seconds >= 0 && seconds <= 1)) {
      throw new IllegalArgumentException("Extrapolation must be 0 to 1 s, but is " + seconds);
    }
    return seconds;
  }

  public boolean isEmpty() {
    return count == 0;
  }

  public void clear() {
    count = 0;
  }

  public double newestTime() {
    return times[newest];
  }

  public float newest(int channel) {
    return values[newest * width + channel];
  }

  /** Says that the newest sample still held at a later time. */
  public void holdUntil(double time) {
    if (time > times[newest]) {
      int held = newest;
      append(time, false);
      System.arraycopy(values, held * width, values, newest * width, width);
    }
  }

  /**
   * Opens a sample for {@link #put}. One that is no later than the newest takes its place.
   *
   * @param jump whether the value got here without passing the places in between
   */
  public void add(double time, boolean jump) {
    if (count > 0 && time <= times[newest]) {
      jumps[newest] |= jump;
      jumpedAt = jump ? times[newest] : jumpedAt;
    } else if (count == 0
        || jump
        || jumps[newest]
        || Math.max(times[newest] - times[before(newest)], time - times[newest])
            >= CLOSEST_SECONDS) {
      append(time, jump || count == 0);
    } else {
      times[newest] = time;
    }
  }

  private void append(double time, boolean jump) {
    newest = (newest + 1) % CAPACITY;
    count = Math.min(CAPACITY, count + 1);
    times[newest] = time;
    jumps[newest] = jump;
    jumpedAt = jump ? time : jumpedAt;
  }

  private static int before(int index) {
    return (index + CAPACITY - 1) % CAPACITY;
  }

  public void put(int channel, float value) {
    values[newest * width + channel] = value;
  }

  /** The time of the last jump up to a time, or 0 if it has none. */
  double jumpBefore(double time) {
    if (jumpedAt <= time) {
      return jumpedAt;
    }
    for (int age = 0, index = newest; age < count; age++, index = before(index)) {
      if (jumps[index] && times[index] <= time) {
        return times[index];
      }
    }
    return 0;
  }

  /** The time of the last jump, which may be the first sample. */
  double jumpedAt() {
    return jumpedAt;
  }

  /**
   * It must not be empty. Past the newest sample it runs on for up to {@code mostAhead} seconds.
   */
  public void seek(double time, double mostAhead) {
    if (time >= times[newest]) {
      extrapolate(time - times[newest], mostAhead);
      return;
    }
    to = newest;
    int age = 0;
    while (age < count - 1 && times[before(to)] > time) {
      to = before(to);
      age++;
    }
    if (age == count - 1) {
      hold(to);
    } else if (jumps[to]) {
      hold(before(to));
    } else {
      from = before(to);
      blendRate = (float) (1 / (times[to] - times[from]));
      blend = (float) ((time - times[from]) / (times[to] - times[from]));
    }
  }

  /**
   * Goes on at the lower of the last two speeds, so that a single step is never taken for a speed.
   * At the bound it waits, and if still no news comes, it returns to what is known.
   */
  private void extrapolate(double past, double mostAhead) {
    hold(newest);
    if (mostAhead == 0 || jumps[newest] || jumps[before(newest)]) {
      return;
    }
    double speed = speedInto(newest);
    if (speed > 0) {
      from = before(newest);
      double rate = Math.min(1, speedInto(from) / speed) / (times[to] - times[from]);
      double overdue = Math.max(0, past - mostAhead - PATIENCE_SECONDS);
      blend = (float) (1 + rate * Math.max(0, Math.min(past, mostAhead) - overdue));
      blendRate = past <= mostAhead ? (float) rate : 0;
    }
  }

  private double speedInto(int index) {
    double squares = 0;
    for (int channel = 0; channel < width; channel++) {
      double step =
          (double) values[index * width + channel] - values[before(index) * width + channel];
      squares += step * step;
    }
    return Math.sqrt(squares) / (times[index] - times[before(index)]);
  }

  private void hold(int index) {
    from = index;
    to = index;
    blend = 0;
    blendRate = 0;
  }

  public float from(int channel) {
    return values[from * width + channel];
  }

  public float to(int channel) {
    return values[to * width + channel];
  }

  /** 0 at {@link #from} and 1 at {@link #to}; more while extrapolating. */
  public float blend() {
    return blend;
  }

  public float value(int channel) {
    return from(channel) + (to(channel) - from(channel)) * blend;
  }

  /** How fast a channel changes, per second. */
  public float rate(int channel) {
    return (to(channel) - from(channel)) * blendRate;
  }
}
