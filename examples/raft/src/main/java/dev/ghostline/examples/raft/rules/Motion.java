package dev.ghostline.examples.raft.rules;

import dev.ghostline.World;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Trig;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The state of a sailor or a crate. Aboard, it is along the deck's axes, so a prediction holds
 * wherever someone else steers. Otherwise it is along the world's.
 */
public record Motion(
    boolean isAboard,
    @Quantized(min = -100, max = 100, precision = 0.0005) float x,
    @Quantized(min = -100, max = 100, precision = 0.0005) float y,
    @Quantized(min = -4, max = 4, precision = 0.001) float angle,
    @Quantized(min = -20, max = 20, precision = 0.001) float velocityX,
    @Quantized(min = -20, max = 20, precision = 0.001) float velocityY,
    @Quantized(min = -20, max = 20, precision = 0.001) float spin) {

  static Motion onDeck(float x, float y) {
    return new Motion(true, x, y, 0, 0, 0, 0);
  }

  /** A rotation's angle about the vertical, within ±π. */
  public static float angleOf(Quaternionfc rotation) {
    return wrap(2 * Trig.atan2(rotation.z(), rotation.w()));
  }

  /** The same angle within ±π. */
  public static float wrap(double angle) {
    return (float) (angle - 2 * Math.PI * Math.rint(angle / (2 * Math.PI)));
  }

  public Vector3f position() {
    return new Vector3f(x, y, 0);
  }

  Quaternionf rotation() {
    return new Quaternionf().rotationZ(angle);
  }

  Motion facing(float newAngle) {
    return new Motion(isAboard, x, y, newAngle, velocityX, velocityY, spin);
  }

  Motion forwardAt(float speed) {
    return new Motion(
        isAboard, x, y, angle, speed * (float) Trig.cos(angle), speed * (float) Trig.sin(angle), 0);
  }

  /** The transform that it is relative to. */
  @Nullable NetTransform ground(World world) {
    Raft raft = isAboard ? Raft.of(world) : null;
    return raft == null ? null : raft.transform;
  }
}
