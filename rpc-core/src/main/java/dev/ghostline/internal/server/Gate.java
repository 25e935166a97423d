package dev.ghostline.internal.server;

import dev.ghostline.internal.handshake.Pass;
import dev.ghostline.internal.keep.Restore;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a login and a player, for what keeps players' things between their visits. Game
 * thread.
 */
public interface Gate {
  /**
   * A connection whose login is not decided. It may close at any time, and then ignores all this.
   */
  interface Visitor {
    /**
     * Whether it is still open, and a place is free for someone, apart from those that are held for
     * others.
     */
    boolean hasRoomFor(String identity);

    /** What the game's own checks say of a verdict. */
    ServerEvents.Verdict check(ServerEvents.Verdict verdict);

    void admit(ServerEvents.Verdict verdict);

    void end(DisconnectReason.Kind kind, String message);
  }

  /** The game has admitted a login. */
  default void onAdmitted(Visitor visitor, ServerEvents.Verdict verdict) {
    visitor.admit(verdict);
  }

  default void onPass(Visitor visitor, Pass pass) {
    visitor.end(DisconnectReason.Kind.REFUSED, "this server takes no players from others");
  }

  /** How many places are promised to others than this one. */
  default int placesHeld(@Nullable String identity) {
    return 0;
  }

  /**
   * Rehearses the restore of a player's things, if they have any. If it throws, they are refused.
   */
  default @Nullable Restore unpack(@Nullable String identity, Entity controller) {
    return null;
  }

  /** Returns those of a leaving player's things that it has kept. */
  default List<Entity> pack(Player player) {
    return List.of();
  }
}
