package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.RpcContext;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.gameplay.interpolation.NetTransform;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A bullet, rocket or grenade to look at; a {@link Warhead} on the server does the harm. Usually
 * each client spawns its own, for a {@link LocalFlight} to move. Only for a shooter with a high
 * ping does the server's replicate.
 */
@NetClass
public abstract class Projectile extends Actor {
  record Impact(Vector3f point, double time, boolean onFighter) {}

  /** A bullet flies 110 m, from anywhere in the arena. */
  private static final double RANGE = 160;

  private static final double PRECISION = 0.01;
  private static final double GUESS_SECONDS = 0.1;

  /**
   * A lost update is made good by the next, but a lost destruction takes a round trip, in which a
   * client would fly it on through its target.
   */
  private static final double LINGER_SECONDS = 0.5;

  /** Its nose. It points along -z. */
  public final NetTransform transform = addComponent(NetTransform.class);

  @Replicated(condition = Condition.INITIAL_ONLY)
  WeaponKind weapon = WeaponKind.ROCKET_LAUNCHER;

  @Replicated @Nullable Impact impact;

  @Nullable LocalFlight flight;
  private boolean awaitsImpact;
  private boolean struck;

  Projectile() {
    transform.setRange(RANGE);
    transform.setMaxExtrapolation(GUESS_SECONDS);
  }

  /** Before its {@code beginPlay}. */
  void load(Launch launch, Vector3fc muzzle) {
    weapon = launch.weapon();
    transform.setPrecision(PRECISION);
    transform.set(muzzle, new Quaternionf().rotationTo(new Vector3f(0, 0, -1), launch.direction()));
  }

  /** What fired it. */
  public WeaponKind weapon() {
    return weapon;
  }

  /**
   * Whether to draw it while its transform is shown. That is until the view reaches its impact, but
   * not while it would hang in the air for want of news, as after a spawn that had to be sent
   * again.
   */
  public boolean isFlying() {
    return !struck && transform.time() - world().unchangedUntil(this) < GUESS_SECONDS;
  }

  @Override
  protected void tick(float seconds) {
    awaitImpact();
    if (flight != null) {
      flight.tick(this, seconds);
    }
  }

  @NetMulticast(reliable = false)
  abstract void multicastBounce();

  void multicastBounce_Implementation(RpcContext call) {
    if (world().isClient()) {
      transform.at(call.serverTime(), () -> effects().bounced(transform.position()));
    }
  }

  /** Ends its flight on the server, at a time within this tick. */
  void strike(Vector3fc point, double time, boolean onFighter) {
    transform.set(point, transform.rotation(), time);
    impact = new Impact(new Vector3f(point), time, onFighter);
    after(LINGER_SECONDS, this::destroy);
  }

  @Override
  protected void endPlay(EndReason reason) {
    awaitImpact();
  }

  private void awaitImpact() {
    Impact known = impact;
    if (known != null && !awaitsImpact && world().isClient()) {
      awaitsImpact = true;
      transform.at(known.time(), () -> showImpact(known));
    }
  }

  private void showImpact(Impact at) {
    struck = true;
    float blastRadius = requireNonNull(weapon.ballistics).blastRadius();
    if (blastRadius > 0) {
      effects().exploded(at.point(), blastRadius);
    } else {
      effects().struck(at.point(), at.onFighter());
    }
  }

  private Effects effects() {
    return world().service(Effects.class);
  }
}
