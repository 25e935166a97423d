package dev.ghostline.internal.link.lane;

import dev.ghostline.spi.RpcMethod;
import org.jspecify.annotations.Nullable;

/** Where a message goes, and what it is. Mutable, so that sending allocates nothing. */
public final class Envelope {
  public int lane;
  public int tag;
  public long target;

  /** On an extra lane, how much of lane 0 the peer must have handled first. */
  public long after;

  /** Its method if it is a call, for counting it should it never arrive. */
  public @Nullable RpcMethod call;

  public Envelope set(int lane, int tag, long target, @Nullable RpcMethod call) {
    this.lane = lane;
    this.tag = tag;
    this.target = target;
    this.call = call;
    after = 0;
    return this;
  }
}
