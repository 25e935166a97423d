package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.ConnectionStats;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A player in the world. The server makes one for each who joins, and it is relevant to that client
 * alone. What it owns, directly or through other actors, belongs to that client. Subclass it to
 * give it calls and state, and name the subclass to {@link NetServer.Builder#controller}. Game
 * thread.
 *
 * <p>Only the server may call the methods that change something.
 */
@NetClass
public class PlayerController extends Actor {
  @Replicated(onRep = "onPawnChanged")
  @Saved(false) // A save says which actor is possessed.
  @Nullable Actor pawn;

  /** For the server and subclasses. */
  protected PlayerController() {}

  static PlayerController of(Player player) {
    return (PlayerController) Actor.of(player.controller());
  }

  private Player player() {
    entity.scene();
    return requireNonNull(entity.owningPlayer(), "This controller has no player");
  }

  final void setPawn(@Nullable Actor pawn) {
    this.pawn = pawn;
  }

  /** The actor that this player drives, or null. */
  public final @Nullable Actor pawn() {
    return pawn;
  }

  /**
   * Makes an actor this player's pawn: owned by this controller, and an autonomous proxy on its
   * client.
   */
  public final void possess(Actor pawn) {
    Ownership.possess(player(), pawn.entity);
  }

  /** Lets go of the pawn, which is left without an owner. */
  public final void unpossess() {
    Ownership.unpossess(player());
  }

  /** Runs on the client after {@link #pawn()} changed. */
  protected void onPawnChanged() {}

  /** Disconnects the player without a message. */
  public final void kick() {
    kick("");
  }

  /**
   * Disconnects the player. None of their calls run from now on; reliable calls already made to
   * them are still delivered, for up to a second. {@code onLeave} follows within this tick or the
   * next.
   */
  public final void kick(String message) {
    player().kick(requireNonNull(message));
  }

  /** False while the player is away, and once they have left. */
  public final boolean isConnected() {
    return player().presence != null;
  }

  /** How often this player has come back on a new connection. Only the server knows. */
  public final int rejoins() {
    return player().rejoins;
  }

  /**
   * Whether this player is connected, and both they and the server have loaded the present level.
   * Until then they get only the actors that survive a travel.
   */
  public final boolean hasLoadedLevel() {
    return isConnected() && player().inLevel;
  }

  /** The address at the other end of this player's connection, or null if there is none. */
  public final @Nullable SocketAddress remoteAddress() {
    Player.Presence presence = player().presence;
    return presence == null ? null : presence.address();
  }

  /** The round trip, jitter, loss and backlog of this player's connection. */
  public final ConnectionStats connectionStats() {
    entity.checkedScene();
    Player.Presence presence = player().presence;
    return presence == null ? ConnectionStats.NONE : presence.stats();
  }

  /** {@link ConnectionStats#roundTrip} in seconds, without allocating; 0 with no connection. */
  public final double roundTrip() {
    Player.Presence presence = player().presence;
    return presence == null ? 0 : (double) presence.roundTripNanos() / 1e9;
  }

  /** {@link ConnectionStats#minRoundTrip} in seconds, without allocating; 0 with no connection. */
  public final double minRoundTrip() {
    Player.Presence presence = player().presence;
    return presence == null ? 0 : (double) presence.minRoundTripNanos() / 1e9;
  }

  /**
   * The value that {@code preLogin} admitted this player with.
   *
   * @throws IllegalStateException if there is none of that class, as on a client
   */
  public final <T> T admittedWith(Class<T> type) {
    Object value = player().admittedWith;
    if (!type.isInstance(value)) {
      throw new IllegalStateException(
          this
              + " was admitted with "
              + (value == null ? "no value" : "a " + value.getClass().getName())
              + ", not a "
              + type.getName());
    }
    return type.cast(value);
  }

  /** What {@link Admission#withIdentity} named this player, or null, as on a client. */
  public final @Nullable String identity() {
    return player().identity;
  }

  /**
   * Lets this player see the {@linkplain Actor#setGroup actors of a group}, in order with calls.
   */
  public final void joinGroup(Object group) {
    player().setMember(group, true);
  }

  /** Takes the actors of a group from this player, in order with calls. */
  public final void leaveGroup(Object group) {
    player().setMember(group, false);
  }

  /** Whether this player is in a group. Only the server knows. */
  public final boolean isInGroup(Object group) {
    return player().groups().contains(group);
  }

  /**
   * Measures distances from here rather than from the pawn. A player who never had either sees
   * nothing by distance.
   */
  public final void setViewPoint(double x, double y, double z) {
    player().setViewPoint(x, y, z);
  }

  /** Measures distances from the pawn's position again. */
  public final void clearViewPoint() {
    player().clearViewPoint();
  }
}
