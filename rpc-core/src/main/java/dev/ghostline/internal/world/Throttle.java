package dev.ghostline.internal.world;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.spi.RpcMethod;
import java.util.Arrays;

/** Counts one part's unreliable multicasts in the current update period of its actor. */
public final class Throttle {
  private final int[] counts;
  private long periodStart = Nanos.LONG_AGO;
  private long tick = -1;

  private Throttle(int methods) {
    counts = new int[methods];
  }

  /** Counts one, and returns whether it is within the limit. */
  public static boolean allows(Part part, RpcMethod method, int limit, long tick, long now) {
    if (part.throttle == null) {
      part.throttle = new Throttle(part.type().methods().size());
    }
    Throttle throttle = part.throttle;
    if (tick != throttle.tick && now - throttle.periodStart >= part.entity().exposure.period()) {
      Arrays.fill(throttle.counts, 0);
      throttle.periodStart = now;
    }
    throttle.tick = tick;
    if (throttle.counts[method.id()] >= limit) {
      return false;
    }
    throttle.counts[method.id()]++;
    return true;
  }
}
