package dev.ghostline.net;

/**
 * Hears of the traffic of one server or client, on its game thread. It must not call back into it.
 */
public interface NetObserver {
  /**
   * A call was queued for one peer.
   *
   * @param method as in {@code Weapon.serverFire}
   * @param bytes the size of its arguments
   */
  default void onCallSent(String method, int bytes) {}

  /** A peer's call is about to run. */
  default void onCallReceived(String method, int bytes) {}

  /**
   * A call was dropped here. The method is "?" where this side no longer knows the actor's class.
   */
  default void onCallDropped(String method, DropCause cause) {}
}
