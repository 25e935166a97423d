package dev.ghostline.examples.raft.rules;

import dev.ghostline.annotation.NetClass;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.geometry.Vector2;

/** A sailor in the engine. Players nearby predict it too, as going on at its last velocity. */
@NetClass
class SailorBody extends DeckBody {
  private static final double KILOGRAMS_PER_SQUARE_METRE = 200;

  /** Narrower than the sailor, who would otherwise catch on a wall while sliding along it. */
  private static final double HALF_FRONT = 0.7 * Sailor.RADIUS;

  SailorBody() {
    rigid
        .addFixture(Geometry.createCircle(Sailor.RADIUS), KILOGRAMS_PER_SQUARE_METRE)
        .setFriction(0);
    rigid.setMass(MassType.FIXED_ANGULAR_VELOCITY);
  }

  @Override
  void beforeStep(float seconds) {
    rigid.getFixture(0).setFilter(isAboard ? Engine.SAILOR_ABOARD : Engine.SAILOR_ASHORE);
    if (isAboard) {
      return;
    }
    Vector2 at = rigid.getTransform().getTranslation();
    Vector2 velocity = rigid.getLinearVelocity();
    double frontX = at.x + Math.signum(velocity.x) * Sailor.RADIUS + velocity.x * seconds;
    double frontY = at.y + Math.signum(velocity.y) * Sailor.RADIUS + velocity.y * seconds;
    if (isBlocked(frontX, at.y - HALF_FRONT) || isBlocked(frontX, at.y + HALF_FRONT)) {
      velocity.x = 0;
    }
    if (isBlocked(at.x - HALF_FRONT, frontY) || isBlocked(at.x + HALF_FRONT, frontY)) {
      velocity.y = 0;
    }
  }

  private boolean isBlocked(double x, double y) {
    return x * x + y * y > Sea.RADIUS * Sea.RADIUS
        || ((Sailor) actor()).orders.tile(Sea.tileAt(x, y)) != Tile.SAND;
  }
}
