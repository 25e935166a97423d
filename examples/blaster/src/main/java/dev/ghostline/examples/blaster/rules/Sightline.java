package dev.ghostline.examples.blaster.rules;

import dev.ghostline.World;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.match.GameState;
import dev.ghostline.gameplay.match.PlayerState;
import dev.ghostline.gameplay.rewind.Hit;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A client's own idea of what a shot hits. It harms nobody: it is for effects, and a claim. */
final class Sightline {
  /** Every box is this near to a point a meter above the feet. */
  private static final float BODY_RADIUS = 1.3f;

  private final World world;
  private final Hit hit = new Hit();
  private final Vector3f end = new Vector3f();
  private final Vector3f toBody = new Vector3f();

  private Sightline(World world) {
    this.world = world;
  }

  static Sightline of(World world) {
    return world.subsystem(Sightline.class, Sightline::new);
  }

  /** Follows a stretch of a shot, and returns whether a wall or a fighter stopped it. */
  boolean shoot(
      BlasterPlayer shooter,
      int serial,
      Vector3fc from,
      Vector3fc direction,
      float range,
      float radius) {
    float nearest = Level.of(world).distance(from, direction, range);
    boolean struckFighter = false;
    GameState game = shooter.game();
    List<PlayerState> players = game == null ? List.of() : game.players();
    for (int i = 0; i < players.size(); i++) {
      if (players.get(i) != shooter
          && players.get(i).pawn() instanceof Fighter target
          && target.vitals.isAlive()
          && passesNear(target, from, direction, nearest)
          && target.figure.pose().ray(from, direction, nearest, radius, hit)) {
        nearest = hit.point().distance(from);
        struckFighter = true;
      }
    }
    end.set(from).fma(nearest, direction);
    if (struckFighter && shooter.isLocallyOwned()) {
      shooter.claims.claim(serial);
    }
    boolean stopped = struckFighter || nearest < range;
    if (stopped) {
      world.service(Effects.class).struck(end, struckFighter);
    }
    return stopped;
  }

  /** Where the last stretch ended. */
  Vector3fc end() {
    return end;
  }

  private boolean passesNear(Fighter target, Vector3fc from, Vector3fc direction, float range) {
    toBody.set(target.transform.position()).add(0, 1, 0).sub(from);
    float along = Math.max(0, Math.min(range, toBody.dot(direction)));
    return toBody.fma(-along, direction).length() < BODY_RADIUS;
  }
}
