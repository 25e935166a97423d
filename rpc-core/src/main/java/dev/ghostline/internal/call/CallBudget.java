package dev.ghostline.internal.call;

import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.util.TokenBucket;
import dev.ghostline.spi.RpcMethod;
import java.util.HashMap;
import java.util.Map;

/** What one client may still make the server do. */
public final class CallBudget {
  /** What a propagated call costs each recipient beside its arguments. */
  static final int PROPAGATE_OVERHEAD = 8;

  private final int callsPerTick;
  private final TokenBucket propagateBytes;
  private final Map<RpcMethod, TokenBucket> byMethod = new HashMap<>();
  private int callsLeft;

  /** The latest time that its calls have claimed. */
  long claimedMicros;

  public CallBudget(int callsPerTick, int propagateBytesPerSecond, long now) {
    this.callsPerTick = callsPerTick;
    callsLeft = callsPerTick;
    propagateBytes =
        new TokenBucket(
            propagateBytesPerSecond,
            (double) propagateBytesPerSecond + Message.ENVELOPE_BYTES,
            now);
  }

  public void beginTick() {
    callsLeft = callsPerTick;
  }

  /** Takes one of this tick's calls, if there is one left. */
  public boolean takeCall() {
    if (callsLeft == 0) {
      return false;
    }
    callsLeft--;
    return true;
  }

  boolean takePropagate(int bytes, long now) {
    return propagateBytes.take(bytes + PROPAGATE_OVERHEAD, now);
  }

  void refundPropagate(int bytes) {
    propagateBytes.charge(-bytes - PROPAGATE_OVERHEAD);
  }

  boolean takeRate(RpcMethod method, long now) {
    if (method.maxPerSecond() == 0) {
      return true;
    }
    TokenBucket bucket = byMethod.get(method);
    if (bucket == null) {
      bucket = new TokenBucket(method.maxPerSecond(), Math.max(1, method.maxPerSecond()), now);
      byMethod.put(method, bucket);
    }
    return bucket.take(1, now);
  }
}
