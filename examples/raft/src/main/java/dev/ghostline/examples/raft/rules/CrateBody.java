package dev.ghostline.examples.raft.rules;

import dev.ghostline.annotation.NetClass;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;

/** A crate in the engine. */
@NetClass
class CrateBody extends DeckBody {
  private static final double KILOGRAMS_PER_SQUARE_METRE = 120;

  /** The share of its speed that the planks take in a second, were it to keep that speed. */
  private static final double DRAG_PER_SECOND = 10;

  CrateBody() {
    rigid
        .addFixture(Geometry.createSquare(Crate.SIDE), KILOGRAMS_PER_SQUARE_METRE)
        .setFilter(Engine.CRATE);
    rigid.setMass(MassType.NORMAL);
  }

  @Override
  void beforeStep(float seconds) {
    double kept = 1 - DRAG_PER_SECOND * seconds;
    rigid.getLinearVelocity().multiply(kept);
    rigid.setAngularVelocity(rigid.getAngularVelocity() * kept);
  }
}
