package dev.ghostline.examples.raft.rules;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.prediction.Trig;
import org.joml.Quaternionf;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;

/** How the raft moves. With nobody at the helm, it drifts to a stop. */
@NetClass
abstract class Steering extends PredictedMovement<Steering.Helm, Steering.Course> {
  private static final float TOP_SPEED = 3.5f;
  private static final float TOP_SPIN = 0.6f;
  private static final float SECONDS_TO_RESPOND = 0.7f;

  /** Against the shore the raft is two circles of its width, this far ahead and astern. */
  private static final float CIRCLE_OFFSET = Deck.HALF_LENGTH - Deck.HALF_WIDTH;

  record Helm(
      @Quantized(min = -1, max = 1, precision = 0.05) float throttle,
      @Quantized(min = -1, max = 1, precision = 0.05) float rudder) {}

  record Course(float x, float y, float angle, float speed, float spin) {}

  Steering() {
    super(Voyage.STEPS_PER_SECOND, new Course(0, 0, 0, 0, 0));
  }

  @Override
  protected Helm sampleInput() {
    Intent intent = actor().owner() instanceof Sailor sailor ? sailor.intent : Intent.NONE;
    return new Helm(-intent.south(), intent.east());
  }

  @Override
  protected Helm idleInput(Course course) {
    return new Helm(0, 0);
  }

  @Override
  protected Course step(Course course, Helm helm, float seconds) {
    float speed = approach(course.speed(), helm.throttle() * TOP_SPEED, seconds);
    float spin = approach(course.spin(), helm.rudder() * TOP_SPIN, seconds);
    float angle = Motion.wrap(course.angle() + spin * seconds);
    Vector2f ahead = new Vector2f((float) Trig.cos(angle), (float) Trig.sin(angle));
    Vector2f at = new Vector2f(course.x(), course.y()).fma(speed * seconds, ahead);
    for (Vector2fc island : Sea.ISLANDS) {
      for (int end = -1; end <= 1; end += 2) {
        Vector2f away = new Vector2f(at).fma(end * CIRCLE_OFFSET, ahead).sub(island);
        float depth = Sea.ISLAND_RADIUS + Deck.HALF_WIDTH - away.length();
        if (depth > 0) {
          at.add(away.normalize(depth));
        }
      }
    }
    if (at.length() > Sea.RADIUS - 2 * Deck.HALF_LENGTH) {
      at.normalize(Sea.RADIUS - 2 * Deck.HALF_LENGTH);
    }
    return new Course(at.x, at.y, angle, speed, spin);
  }

  /** It arrives in the end, so that a raft at rest sends nothing. */
  private static float approach(float value, float goal, float seconds) {
    return Math.abs(goal - value) < 0.01f
        ? goal
        : value + (goal - value) * seconds / SECONDS_TO_RESPOND;
  }

  @Override
  protected void locate(Course course, Vector3f position, Quaternionf rotation) {
    position.set(course.x(), course.y(), 0);
    rotation.rotationZ(course.angle());
  }
}
