package dev.ghostline.examples.raft.rules;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Grounded;
import dev.ghostline.gameplay.prediction.SharedBody;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Transform;
import org.dyn4j.geometry.Vector2;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** A dyn4j body that the library saves, restores and draws. */
@NetClass
abstract class DeckBody extends SharedBody<Motion> implements Grounded<Motion> {
  final Body rigid = new Body();
  boolean isAboard = true;

  DeckBody() {
    super(Motion.onDeck(0, 0));
  }

  /** The last chance to change its velocity. It runs again in replays. */
  abstract void beforeStep(float seconds);

  @Override
  protected Motion save(Motion last) {
    Transform at = rigid.getTransform();
    Vector2 velocity = rigid.getLinearVelocity();
    return new Motion(
        isAboard,
        (float) at.getTranslationX(),
        (float) at.getTranslationY(),
        (float) at.getRotationAngle(),
        (float) velocity.x,
        (float) velocity.y,
        (float) rigid.getAngularVelocity());
  }

  @Override
  protected void restore(Motion motion) {
    isAboard = motion.isAboard();
    rigid.getTransform().setTranslation(motion.x(), motion.y());
    rigid.getTransform().setRotation(motion.angle());
    rigid.setLinearVelocity(motion.velocityX(), motion.velocityY());
    rigid.setAngularVelocity(motion.spin());
  }

  @Override
  protected void locate(Motion motion, Vector3f position, Quaternionf rotation) {
    position.set(motion.x(), motion.y(), 0);
    rotation.rotationZ(motion.angle());
  }

  @Override
  public @Nullable NetTransform groundOf(Motion motion) {
    return motion.ground(world());
  }

  @Override
  protected void setSimulated(boolean simulated) {
    if (simulated) {
      Engine.of(world()).add(this);
    } else {
      Engine.of(world()).remove(this);
    }
  }
}
