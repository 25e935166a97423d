package dev.ghostline.internal.util;

/** Allows a steady rate, and a burst after a pause. It starts full. */
public final class TokenBucket {
  private final double perNano;
  private final double capacity;
  private double tokens;
  private long filledAtNs;

  public TokenBucket(double perSecond, double capacity, long nowNs) {
    this.capacity = capacity;
    perNano = perSecond / 1e9;
    tokens = capacity;
    filledAtNs = nowNs;
  }

  /** Takes that many tokens, or none if there are too few. */
  public boolean take(double amount, long nowNs) {
    // A time that comes out of order adds nothing, and no stretch of time is credited twice.
    if (nowNs > filledAtNs) {
      tokens += (double) (nowNs - filledAtNs) * perNano;
      filledAtNs = nowNs;
    }
    tokens = Math.min(capacity, tokens);
    if (tokens < amount - 1e-9) {
      return false;
    }
    tokens -= amount;
    return true;
  }

  /** Takes tokens even if that leaves a debt; a negative amount gives some back. */
  public void charge(double amount) {
    tokens -= amount;
  }
}
