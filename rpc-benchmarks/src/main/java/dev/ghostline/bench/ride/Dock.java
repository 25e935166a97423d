package dev.ghostline.bench.ride;

import dev.ghostline.World;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.geometry.Rotation;
import org.dyn4j.geometry.Vector2;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A dyn4j world, seen from above. */
final class Dock {
  static final float CRATE_SIDE = 1;
  static final float PUSHER_RADIUS = 0.4f;
  static final float PUSHER_SPEED = 3;

  /**
   * A body's place and motion, and the velocity that its legs want, if it has any. dyn4j keeps a
   * turn as its cosine and sine, and finding the angle would cost a tenth of a step.
   */
  record Motion(
      float x,
      float y,
      float cos,
      float sin,
      float speedX,
      float speedY,
      float spin,
      float wantedX,
      float wantedY) {
    static Motion at(float x, float y) {
      return new Motion(x, y, 1, 0, 0, 0, 0, 0, 0);
    }

    Motion wanting(float towardX, float towardY) {
      return new Motion(
          x, y, cos, sin, speedX, speedY, spin, PUSHER_SPEED * towardX, PUSHER_SPEED * towardY);
    }

    void locate(Vector3f position, Quaternionf rotation) {
      position.set(x, y, 0);
      rotation.rotationZ((float) Math.atan2(sin, cos));
    }
  }

  /** A crate, or a round pusher with legs. */
  static final class Thing extends Body {
    /** The share of the way to the wanted velocity that one step covers. */
    private static final double GRIP = 0.4;

    private final boolean walks;
    private float wantedX;
    private float wantedY;

    Thing(boolean walks) {
      this.walks = walks;
      addFixture(
          walks ? Geometry.createCircle(PUSHER_RADIUS) : Geometry.createSquare(CRATE_SIDE),
          walks ? 4 : 1);
      setMass(walks ? MassType.FIXED_ANGULAR_VELOCITY : MassType.NORMAL);
      setLinearDamping(walks ? 0 : 4);
      setAngularDamping(6);
      // Whether a body sleeps is state that would have to be saved too.
      setAtRestDetectionEnabled(false);
    }

    Motion save() {
      return new Motion(
          (float) getTransform().getTranslationX(),
          (float) getTransform().getTranslationY(),
          (float) getTransform().getCost(),
          (float) getTransform().getSint(),
          (float) getLinearVelocity().x,
          (float) getLinearVelocity().y,
          (float) getAngularVelocity(),
          wantedX,
          wantedY);
    }

    void restore(Motion motion) {
      getTransform().setTranslation(motion.x, motion.y);
      getTransform().setRotation(Rotation.of(new Vector2(motion.cos, motion.sin)));
      setLinearVelocity(motion.speedX, motion.speedY);
      setAngularVelocity(motion.spin);
      wantedX = motion.wantedX;
      wantedY = motion.wantedY;
    }

    private void walk() {
      if (walks) {
        getLinearVelocity().multiply(1 - GRIP).add(GRIP * wantedX, GRIP * wantedY);
      }
    }
  }

  final org.dyn4j.world.World<Thing> engine = new org.dyn4j.world.World<>();

  Dock() {
    engine.setGravity(0, 0);
  }

  static Dock of(World world) {
    return world.subsystem(Dock.class, unused -> new Dock());
  }

  void step(float seconds) {
    for (int i = 0; i < engine.getBodyCount(); i++) {
      engine.getBody(i).walk();
    }
    engine.step(1, seconds);
  }
}
