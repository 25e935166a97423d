package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.Audience;
import dev.ghostline.EndReason;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.rewind.Flight;
import dev.ghostline.gameplay.rewind.Hit;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The server's judgement of one projectile. It starts at the time of the shot, which may be in the
 * past. It belongs to nobody, so it flies on when its shooter is eliminated or leaves.
 */
@NetClass
class Warhead extends Actor {
  private final Hit hit = new Hit();
  private final Vector3f place = new Vector3f();
  private @Nullable Runnable advance;
  private int number;

  /** Set if every client is sent the projectile itself, which is so without rewind. */
  private @Nullable Departure departure;

  private @Nullable Projectile replicated;
  private double movedAt;

  void launch(Attack attack, boolean rewound) {
    Launch launch = attack.shot().launch();
    Trajectory path = new Trajectory(Level.of(world()), launch);
    WeaponKind.Ballistics ballistics = path.ballistics;
    if (ballistics.bounces()) {
      advance = () -> bounce(attack, launch, path);
    } else {
      Flight flight =
          new Flight(
              new Vector3f(0, -ballistics.gravity(), 0), Trajectory.RADIUS, ballistics.lifetime());
      flight.launch(attack.time(), path.position, path.velocity);
      advance = () -> fly(attack, launch, flight);
    }
    number = game().nextLaunch();
    if (!rewound) {
      Vector3f muzzle = attack.fighter().figure.muzzle(launch.weapon(), new Vector3f());
      departure = new Departure(launch, muzzle);
    } else if (ballistics.explodes()) {
      float age = (float) (world().serverTime() - attack.time());
      game().multicastLaunch(audience(attack), number, attack.player(), launch, age);
    }
  }

  @Override
  protected void tick(float seconds) {
    requireNonNull(advance).run();
  }

  private void bounce(Attack attack, Launch launch, Trajectory path) {
    float age = (float) (world().serverTime() - attack.time());
    while (!path.isSpent() && path.age() < age) {
      if (path.step() && replicated != null) {
        replicated.multicastBounce();
      }
    }
    if (!path.isSpent()) {
      show(launch, path.at(age, place), age);
      return;
    }
    showEnd(attack, launch, path.position, false);
    Referee.of(world()).blast(attack, path.position, attack.time() + path.age(), null);
    destroy();
  }

  private void fly(Attack attack, Launch launch, Flight flight) {
    Referee referee = Referee.of(world());
    referee.rewind().projectile(attack.fighter(), flight, hit);
    if (!flight.isOver()) {
      float age = (float) (flight.time() - attack.time());
      show(launch, flight.positionAfter(age, place), age);
      return;
    }
    Fighter struck = (Fighter) hit.target();
    referee.showRewound(attack, flight.time(), struck);
    showEnd(attack, launch, hit.point(), struck != null);
    if (launch.ballistics().explodes()) {
      // A little short of the wall, which would otherwise hide everyone from the blast.
      place.set(hit.point()).fma(-0.1f, launch.direction());
      referee.blast(attack, place, flight.time(), struck);
    } else if (struck != null) {
      referee.strike(attack, struck, hit.isHead() ? 0 : 1, hit.isHead() ? 1 : 0);
    }
    destroy();
  }

  /**
   * The projectile is spawned once it is clear of the muzzle, or it would be seen to wait there.
   */
  private void show(Launch launch, Vector3f point, float age) {
    Departure start = departure;
    if (start == null || age < start.age + world().timing().serverTick() / 2) {
      return;
    }
    if (replicated == null) {
      replicated = world().spawn(Projectile.class, null, shown -> shown.load(launch, start.muzzle));
    }
    movedAt = world().serverTime();
    NetTransform transform = replicated.transform;
    transform.set(start.shift(point, age), transform.rotation(), movedAt);
  }

  private void showEnd(Attack attack, Launch launch, Vector3fc point, boolean onFighter) {
    WeaponKind.Ballistics ballistics = launch.ballistics();
    if (replicated != null) {
      // The last stretch takes only part of a tick.
      double seconds = point.distance(replicated.transform.position()) / ballistics.speed();
      replicated.strike(point, Math.min(movedAt + seconds, world().serverTime()), onFighter);
      replicated = null;
    } else if (ballistics.explodes()) {
      game()
          .tellOfExplosion(audience(attack), number, new Vector3f(point), ballistics.blastRadius());
    }
  }

  /** A shooter with rewind has flown their own. */
  private Audience audience(Attack attack) {
    BlasterPlayer shooter = attack.player();
    return client -> departure != null || shooter.isDestroyed() || client != shooter.controller();
  }

  private BlasterGame game() {
    return requireNonNull(BlasterGame.of(world()));
  }

  @Override
  protected void endPlay(EndReason reason) {
    if (replicated != null && reason == EndReason.DESTROYED) {
      replicated.destroy();
    }
  }
}
