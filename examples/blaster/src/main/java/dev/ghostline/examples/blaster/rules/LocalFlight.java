package dev.ghostline.examples.blaster.rules;

import dev.ghostline.World;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.interpolation.ViewClock;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Flies a client's own {@link Projectile} from the muzzle to its end, and sets it off there. */
final class LocalFlight {
  /** A blast this near to what was drawn still looks like its end. */
  private static final float UNSEEN_METERS = 0.75f;

  private final World world;
  private final Launch launch;
  private final Trajectory path;
  private final double launchedAt;
  private final Vector3f from = new Vector3f();
  private final Vector3f heading = new Vector3f();
  private final Vector3f place = new Vector3f();
  private final Vector3f end = new Vector3f();
  private @Nullable BlasterPlayer shooter;
  private int serial;
  private @Nullable Departure departure;
  private double shownAt;
  private float age;
  private float endAge = Float.POSITIVE_INFINITY;

  /** The time is that of the server's path, or NaN for a shot of this client's own. */
  LocalFlight(World world, Launch launch, double launchedAt) {
    this.world = world;
    this.launch = launch;
    this.launchedAt = launchedAt;
    path = new Trajectory(Level.of(world), launch);
  }

  /** Has it end at a fighter as this client draws them, rather than wait for {@link #endAt}. */
  void strikeFighters(BlasterPlayer by, int shotSerial) {
    shooter = by;
    serial = shotSerial;
  }

  /** Takes the server's word on where it went off. A grenade's fuse needs none. */
  void endAt(Vector3fc point) {
    if (!path.ballistics.bounces()) {
      endAge = point.distance(launch.origin()) / path.ballistics.speed();
      end.set(point);
    }
  }

  /** Starts it at a fighter's muzzle, or without one where its path starts. */
  void show(@Nullable Fighter fighter) {
    Vector3f muzzle =
        fighter == null ? launch.origin() : fighter.figure.muzzle(launch.weapon(), new Vector3f());
    departure = new Departure(launch, muzzle);
    age = departure.age;
    shownAt = world.timing().localTime();
    if (reachesEnd()) {
      explode(end);
      return;
    }
    world.spawnLocal(
        Projectile.class,
        null,
        projectile -> {
          projectile.load(launch, muzzle);
          projectile.flight = this;
        });
  }

  void tick(Projectile projectile, float seconds) {
    if (departure == null || shownAt == world.timing().localTime()) {
      return;
    }
    // After a lost packet the word may come when it has flown past.
    Vector3fc drawn = projectile.transform.position();
    boolean overshot = endAge < age && drawn.distance(end) > UNSEEN_METERS;
    age += stride(seconds);
    if (reachesEnd()) {
      explode(overshot ? drawn : end);
      projectile.destroy();
    } else {
      projectile.transform.setPosition(departure.shift(path.at(age, place), age));
    }
  }

  /**
   * Another's was under way before the server heard of it, and makes that up at twice its speed.
   */
  private float stride(float seconds) {
    if (Double.isNaN(launchedAt)) {
      return seconds;
    }
    // The server finds an impact a tick after it, and its word should be here first.
    double behind = ViewClock.of(world).time() - world.timing().serverTick() - launchedAt - age;
    return (float) Math.max(seconds / 2, Math.min(2 * seconds, behind));
  }

  private boolean reachesEnd() {
    while (path.age() < Math.min(age, endAge)) {
      step();
    }
    return age >= endAge;
  }

  private void step() {
    from.set(path.position);
    if (path.step()) {
      world.service(Effects.class).bounced(path.position);
    }
    if (!path.ballistics.bounces()) {
      float length = path.position.distance(from);
      float free = freeWay(length);
      if (free < length) {
        endBy(path.age() - Trajectory.STEP * (1 - free / length), from.fma(free, heading));
      }
    }
    if (path.isSpent()) {
      endBy(path.age(), path.position);
    }
  }

  private float freeWay(float length) {
    path.position.sub(from, heading).div(length);
    if (shooter == null) {
      return Level.of(world).distance(from, heading, length);
    }
    Sightline line = Sightline.of(world);
    return line.shoot(shooter, serial, from, heading, length, Trajectory.RADIUS)
        ? Math.min(Math.nextDown(length), line.end().distance(from))
        : length;
  }

  private void endBy(float pathAge, Vector3fc point) {
    if (pathAge < endAge) {
      endAge = pathAge;
      end.set(point);
    }
  }

  private void explode(Vector3fc point) {
    if (path.ballistics.explodes()) {
      world.service(Effects.class).exploded(point, path.ballistics.blastRadius());
    }
  }
}
