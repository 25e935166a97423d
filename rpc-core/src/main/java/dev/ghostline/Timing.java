package dev.ghostline;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Scene;

/**
 * When state is sent and heard, for code that draws it or judges shots at it. All times are in
 * seconds of {@linkplain World#serverTime() server time}. Game thread.
 *
 * <p>A method that takes an actor throws {@link IllegalArgumentException} if that is in another
 * world.
 */
public final class Timing {
  private final World world;
  private final Scene scene;

  Timing(World world, Scene scene) {
    this.world = world;
    this.scene = scene;
  }

  /**
   * A client's best estimate of the server's time in this tick. Unlike {@link World#serverTime()},
   * which waits instead, it steps back when it learns that the server's clock has stood still.
   */
  public double estimate() {
    return seconds(scene.isClient() ? scene.estimatedMicros : scene.serverMicros);
  }

  /** This side's own clock at the start of this tick, in seconds since it started. */
  public double localTime() {
    return Nanos.toSeconds(scene.localNs);
  }

  /** Whether this is the part of a tick in which actors, timers and their listeners run. */
  public boolean isTickingActors() {
    return scene.tickingActors;
  }

  /** When the newest packet that a client has read left the server. On a server, the present. */
  public double heardUntil() {
    return seconds(scene.isClient() ? scene.heardMicros : scene.serverMicros);
  }

  /**
   * The usual time between the server's ticks. A client is told it up to about 0.1 s, and has 0
   * until then.
   */
  public double serverTick() {
    return Nanos.toSeconds(scene.serverTickNs);
  }

  /**
   * On a client, how often an actor has become relevant and arrived. A placed one may do so again.
   */
  public int arrivals(Actor actor) {
    return world.own(actor).entity().arrivals;
  }

  /** On a server, the time between an actor's updates; 0 if it is looked at in every tick. */
  public double updatePeriod(Actor actor) {
    return Nanos.toSeconds(world.own(actor).entity().exposure.period());
  }

  /** On a server, the tick in which it last looked at an actor for changes; negative if never. */
  public double lookedAt(Actor actor) {
    return seconds(world.own(actor).entity().lookedAtMicros);
  }

  /**
   * On a server, the distance from a viewer beyond which an actor is sent at half the rate.
   * Infinite unless the server has {@linkplain NetServer.Builder#fullRateDistance rates by
   * distance}.
   */
  public double fullRateDistance(Actor actor) {
    return scene.fullRateDistance * world.own(actor).entity().exposure.priority();
  }

  /**
   * Whether this world plays a replay. It is then a client's in all else, but reads no input and
   * sends nothing, even for what {@linkplain Networked#isLocallyOwned its player owns}.
   */
  public boolean isReplay() {
    return scene.isReplay;
  }

  /**
   * How often the server time has jumped, because a replay has sought another or a client has
   * {@linkplain NetClient#onTransfer moved}. Samples from before a jump no longer count.
   */
  public int timeJumps() {
    return scene.timeJumps;
  }

  /** In a replay, how far behind their own pawn the followed player saw all else. Usually 0. */
  public double viewLag() {
    return seconds(scene.viewLagMicros);
  }

  private static double seconds(long micros) {
    return (double) micros / 1e6;
  }
}
