package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.rewind.Flight;
import dev.ghostline.gameplay.rewind.Hit;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The server's judgement of one projectile. It starts at the time of the shot, which may be in the
 * past. It belongs to nobody, so it flies on when its shooter is eliminated or leaves.
 */
@NetClass
class Warhead extends Actor {
  private final Hit hit = new Hit();
  private @Nullable Runnable advance;
  private @Nullable Projectile replicated;

  /** Without rewind, every client is sent the projectile itself. */
  void launch(Attack attack, boolean rewound) {
    Trajectory path = new Trajectory(Level.of(world()), attack.shot());
    WeaponKind.Ballistics ballistics = path.ballistics;
    if (ballistics.bounces()) {
      advance = () -> bounce(attack, path);
    } else {
      Flight flight =
          new Flight(
              new Vector3f(0, -ballistics.gravity(), 0), Trajectory.RADIUS, ballistics.lifetime());
      flight.launch(attack.time(), path.position, path.velocity);
      advance = () -> fly(attack, flight, ballistics);
    }
    if (!rewound) {
      replicated =
          world()
              .spawn(
                  Projectile.class, null, shown -> shown.launch(attack.player(), attack.shot(), 0));
    }
  }

  @Override
  protected void tick(float seconds) {
    requireNonNull(advance).run();
  }

  private void bounce(Attack attack, Trajectory path) {
    while (!path.isSpent() && attack.time() + path.age() < world().serverTime()) {
      path.step();
    }
    if (path.isSpent()) {
      explode(attack, path.position, attack.time() + path.age(), null);
    }
  }

  private void fly(Attack attack, Flight flight, WeaponKind.Ballistics ballistics) {
    Referee referee = Referee.of(world());
    referee.rewind().projectile(attack.fighter(), flight, hit);
    if (!flight.isOver()) {
      return;
    }
    Fighter struck = (Fighter) hit.target();
    referee.showRewound(attack, flight.time(), struck);
    if (ballistics.blastRadius() > 0) {
      // A little short of the wall, which would otherwise hide everyone from the blast.
      Vector3f point = new Vector3f(hit.point()).fma(-0.1f, attack.shot().directions()[0]);
      explode(attack, point, flight.time(), struck);
      return;
    }
    if (struck != null) {
      referee.strike(attack, struck, hit.isHead() ? 0 : 1, hit.isHead() ? 1 : 0);
    }
    destroy();
  }

  private void explode(Attack attack, Vector3f point, double time, @Nullable Fighter struck) {
    Referee.of(world()).blast(attack, point, time, struck, replicated == null);
    destroy();
  }

  @Override
  protected void endPlay(EndReason reason) {
    if (replicated != null && reason == EndReason.DESTROYED) {
      replicated.destroy();
    }
  }
}
