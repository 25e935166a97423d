package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.examples.blaster.level.Level;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A bullet, rocket or grenade to look at; a {@link Warhead} on the server does the harm. Usually
 * each client spawns its own. Only for a shooter with a high ping does the server's replicate.
 */
@NetClass
public class Projectile extends Actor {
  @Replicated(condition = Condition.INITIAL_ONLY)
  @Nullable Shot shot;

  @Replicated(condition = Condition.INITIAL_ONLY)
  @Nullable BlasterPlayer shooter;

  private final Vector3f position = new Vector3f();
  private final Vector3f from = new Vector3f();
  private final Vector3f heading = new Vector3f(0, 0, -1);
  private @Nullable Trajectory trajectory;
  private float age;
  private float behind;
  private boolean stopped;

  Projectile() {}

  /** It flies at twice its speed until it has made up for {@code headStart} seconds. */
  void launch(BlasterPlayer by, Shot fired, float headStart) {
    shooter = by;
    shot = fired;
    behind = headStart;
  }

  /** What fired it. */
  public WeaponKind weapon() {
    return requireNonNull(shot).weapon();
  }

  /** Where to draw it. */
  public Vector3fc position() {
    return position;
  }

  /** Which way it flies. */
  public Vector3fc heading() {
    return heading;
  }

  /** Whether there is anything to draw: it has left the weapon, and has not struck. */
  public boolean isVisible() {
    return !stopped && position.distance(requireNonNull(shot).origin()) > 1.5f;
  }

  boolean isCopyOf(@Nullable BlasterPlayer by, int serial) {
    return hasAuthority() && shooter == by && requireNonNull(shot).serial() == serial;
  }

  @Override
  protected void beginPlay() {
    trajectory = new Trajectory(Level.of(world()), requireNonNull(shot));
    position.set(trajectory.position);
  }

  @Override
  protected void tick(float seconds) {
    if (!world().isClient() || trajectory == null) {
      return;
    }
    float madeUp = Math.min(behind, seconds);
    behind -= madeUp;
    age += seconds + madeUp;
    while (!stopped && trajectory.age() < age) {
      advance(trajectory);
    }
    if (stopped && hasAuthority()) {
      finish(trajectory.ballistics.blastRadius());
    }
  }

  private void advance(Trajectory path) {
    from.set(position);
    if (path.step()) {
      world().service(Effects.class).bounced(path.position);
    }
    position.set(path.position);
    stopped = path.isSpent();
    float length = position.distance(from);
    if (length > 0) {
      position.sub(from, heading).div(length);
    }
    Sightline line = Sightline.of(world());
    if (!path.ballistics.bounces()
        && shooter != null
        && line.shoot(shooter, requireNonNull(shot), from, heading, length, Trajectory.RADIUS)) {
      position.set(line.end());
      stopped = true;
    }
  }

  /** The shooter sees their own blast at once. The others wait to hear where it really was. */
  private void finish(float blastRadius) {
    if (blastRadius > 0 && shooter != null && shooter.isLocallyOwned()) {
      world().service(Effects.class).exploded(position, blastRadius);
    }
    destroy();
  }
}
