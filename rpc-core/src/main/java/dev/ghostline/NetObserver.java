package dev.ghostline;

import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.TickPhase;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Hears of the work of one server or client, through {@link NetEndpoint#observe}. It runs on the
 * game thread in the middle of that work, so it may only read. What it throws goes to {@code
 * onError}.
 *
 * <p>A method or property is named by the class that declares it, as in {@code Weapon.serverFire}.
 * A {@code player} is the one at the other end of the connection, and always null on a client.
 */
public interface NetObserver {
  /** A phase begins, and the one before it has ended. */
  default void onPhase(TickPhase phase) {}

  /** A call with that many bytes of arguments was queued for one peer. */
  default void onCallSent(
      Networked target, String method, @Nullable PlayerController player, int bytes) {}

  /** A peer's call with that many bytes of arguments is about to be validated and run. */
  default void onCallReceived(
      Networked target, String method, @Nullable PlayerController player, int bytes) {}

  /** The hooks of the call last received have returned or thrown. */
  default void onCallFinished() {}

  /**
   * A call was dropped here.
   *
   * @param target null if this side no longer knows it
   * @param method "?" if this side does not know the target's class
   * @param player null also if the call was dropped for all players at once
   */
  default void onCallDropped(
      @Nullable Networked target,
      String method,
      @Nullable PlayerController player,
      DropCause cause) {}

  /**
   * The same, with the id that the call named, which is all that is known of a target that is gone
   * or has not arrived. Unless it is overridden, it calls the method above.
   *
   * @param targetId 0 if the target has none, or the call was already on its way out
   */
  default void onCallDropped(
      long targetId,
      @Nullable Networked target,
      String method,
      @Nullable PlayerController player,
      DropCause cause) {
    onCallDropped(target, method, player, cause);
  }

  /**
   * An actor or component that replicates is about to give up its id here, so that calls can no
   * longer reach it.
   *
   * @param reason null if it was torn off
   */
  default void onRemoved(Networked object, @Nullable EndReason reason) {}

  /**
   * A server took a sample of the state that it sends. Every bit is as likely to be picked as any
   * other, so sums of {@code bytes} estimate the true ones without bias.
   *
   * @param property null for what frames the values: headers, ids and the marks of what changed
   * @param bytes how much traffic the sample stands for
   */
  default void onStateSampled(
      Networked target, @Nullable String property, PlayerController player, double bytes) {}

  /**
   * A connection has ended.
   *
   * @param player null also if the peer was never admitted
   */
  default void onDisconnect(
      SocketAddress peer, @Nullable PlayerController player, DisconnectReason reason) {}

  /** The server or client has closed. Nothing follows. */
  default void onClose() {}
}
