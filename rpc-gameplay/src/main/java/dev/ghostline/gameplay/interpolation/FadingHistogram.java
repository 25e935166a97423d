package dev.ghostline.gameplay.interpolation;

/** The distribution of recent durations, from zero to one second. */
final class FadingHistogram {
  private static final double BIN_SECONDS = 0.002;

  /** What is left of a count after each fade: half after ten of them. */
  private static final float KEPT = 0.93f;

  private static final float FORGOTTEN = 0.001f;

  private final float[] counts = new float[512];

  void add(double seconds) {
    counts[(int) Math.max(0, Math.min(counts.length - 1, seconds / BIN_SECONDS))]++;
  }

  void fade() {
    for (int bin = 0; bin < counts.length; bin++) {
      counts[bin] = counts[bin] < FORGOTTEN ? 0 : counts[bin] * KEPT;
    }
  }

  /** The duration that this share of them does not exceed. */
  double quantile(double share) {
    double left = 0;
    for (float count : counts) {
      left += count * share;
    }
    int bin = 0;
    while (bin < counts.length && left > 0) {
      left -= counts[bin++];
    }
    return bin * BIN_SECONDS;
  }
}
