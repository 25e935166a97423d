package dev.ghostline;

import java.util.List;

/**
 * Chooses who gets one multicast, among the clients to which the actor is relevant. It is asked on
 * the server, at the call. Game thread.
 */
@FunctionalInterface
public interface Audience {
  /** Whether this player gets the call. */
  boolean includes(PlayerController player);

  /** Every client that has the actor. */
  static Audience everyone() {
    return player -> true;
  }

  /** These players. */
  static Audience of(PlayerController... players) {
    return List.of(players)::contains;
  }

  /** The members of a {@linkplain PlayerController#joinGroup group}. */
  static Audience group(Object group) {
    return player -> player.isInGroup(group);
  }
}
