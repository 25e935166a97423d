package dev.ghostline;

import dev.ghostline.internal.world.Lifecycle;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.Registration;
import dev.ghostline.spi.CallSink;
import dev.ghostline.spi.NetObject;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Actor} and {@link ActorComponent} have in common. Everything here belongs to the game
 * thread, and most of it works only once the object is in a world.
 */
public abstract sealed class Networked extends NetObject permits Actor, ActorComponent {
  Networked() {}

  abstract Part part();

  @Override
  protected final CallSink ghostlineSink() {
    return part();
  }

  /** The world that this is in. */
  public final World world() {
    return ((GameHooks) part().entity().scene().hooks()).world;
  }

  /** Its id, which is the same on every side and never reused; 0 if it was spawned locally. */
  public final long netId() {
    return part().id();
  }

  /** What this copy is to this side. */
  public final Role role() {
    if (hasAuthority()) {
      return Role.AUTHORITY;
    }
    return part().entity().isAutonomous() ? Role.AUTONOMOUS_PROXY : Role.SIMULATED_PROXY;
  }

  /** Whether this is the real one: on the server, or an actor that does not replicate. */
  public final boolean hasAuthority() {
    return part().entity().hasAuthority();
  }

  /** Whether this client's player owns it. False on every server, a listen server included. */
  public final boolean isLocallyOwned() {
    return part().entity().scene().isClient() && part().entity().owningPlayer() != null;
  }

  /** The outermost owner, if that is a player's controller. A client knows only its own. */
  public final @Nullable PlayerController owningPlayer() {
    Player player = part().entity().owningPlayer();
    return player == null ? null : PlayerController.of(player);
  }

  /**
   * Removes this from the world and from every client. What it owns is left without an owner.
   * Destroying twice does nothing; destroying a controller kicks its player.
   *
   * @throws IllegalStateException without authority
   */
  public final void destroy() {
    Lifecycle.destroy(part());
  }

  /** Whether this has left the world, for any reason. True from the start of {@link #endPlay}. */
  public final boolean isDestroyed() {
    return part().isEnding();
  }

  /** Runs an action once, after that much game time, unless this is destroyed first. */
  public final Registration after(double seconds, Runnable action) {
    return part().entity().checkedScene().timers().start(part(), seconds, false, action);
  }

  /** Runs an action at that interval of game time, at most once a tick, until this is destroyed. */
  public final Registration every(double seconds, Runnable action) {
    return part().entity().checkedScene().timers().start(part(), seconds, true, action);
  }

  /**
   * Runs once it is in the world. On a client its properties are set, and their {@code onRep}
   * methods have run.
   */
  protected void beginPlay() {}

  /**
   * Runs every tick, if it is overridden: actors in the order of spawning, components after their
   * actor.
   */
  protected void tick(float seconds) {}

  /**
   * Runs after the actor's owner or owning player changed. A new owner has the owner-only values by
   * then.
   */
  protected void onOwnerChanged() {}

  /**
   * Runs on a client once for each update that brought this anything, after all its {@code onRep}
   * methods.
   */
  protected void onUpdated() {}

  /** Runs as it leaves the world. Calls made here still reach clients, before the despawn. */
  protected void endPlay(EndReason reason) {}

  /** The class and the id, as in {@code Weapon#12}. */
  @Override
  public String toString() {
    return part().toString();
  }
}
