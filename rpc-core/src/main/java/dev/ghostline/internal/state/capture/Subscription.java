package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.world.Player;
import org.jspecify.annotations.Nullable;

/** One viewer's interest in one actor. The frame works out which of the actor's rows it may see. */
public abstract class Subscription {
  public final ActorState actor;
  public final Player player;

  /** That of this connection. The player may come back with another. */
  public final PeerBuild build;

  /** As of the last capture; null before the first. */
  @Nullable Row row;

  /** Its place among its actor's subscriptions, or -1 once it has ended. */
  int index = -1;

  boolean inUnsettledList;

  protected Subscription(ActorState actor, Player player) {
    this.actor = actor;
    this.player = player;
    build = player.build();
  }

  public final @Nullable Row row() {
    return row;
  }

  public final boolean hasEnded() {
    return index < 0;
  }

  /** The oldest stamp that anything sent to the viewer builds on. Earlier edits are not needed. */
  public abstract long baselineStamp();
}
