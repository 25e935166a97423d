package dev.ghostline;

import org.jspecify.annotations.Nullable;

/**
 * Who made a call, and when. A hook gets it by taking it as its first or last parameter. Immutable,
 * and may be kept.
 */
public final class RpcContext {
  private final @Nullable PlayerController player;
  private final double serverTime;

  RpcContext(@Nullable PlayerController player, double serverTime) {
    this.player = player;
    this.serverTime = serverTime;
  }

  /**
   * On the server, the player whose client made the call. Null for the server's own calls, and on
   * clients.
   */
  public @Nullable PlayerController player() {
    return player;
  }

  /**
   * The caller's {@link World#serverTime()} at the call. From a client that is a claim: the server
   * keeps it within the last two seconds, and never lets it decrease.
   */
  public double serverTime() {
    return serverTime;
  }
}
