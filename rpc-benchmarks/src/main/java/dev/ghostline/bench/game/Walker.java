package dev.ghostline.bench.game;

import dev.ghostline.annotation.NetClass;
import java.util.SplittableRandom;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Spends 1 to 4 s at a time walking straight (half the time), turning, or at rest (a quarter). */
@NetClass
class Walker extends Figure {
  private final Vector3f place = new Vector3f();
  private final Quaternionf facing = new Quaternionf();
  private @Nullable SplittableRandom random;
  private float heading;
  private float turnRate;
  private float speed;
  private float alongX;
  private float alongZ;
  private float secondsLeft;

  /** On the server. */
  void start(SplittableRandom dice) {
    random = dice;
    place.set(field().anywhere(dice), 0, field().anywhere(dice));
    turn((float) dice.nextDouble(2 * Math.PI));
    transform.set(place, facing);
  }

  @Override
  protected void tick(float seconds) {
    if (random == null) {
      return;
    }
    secondsLeft -= seconds;
    if (secondsLeft <= 0) {
      secondsLeft = (float) random.nextDouble(1, 4);
      int choice = random.nextInt(4);
      speed = choice == 0 ? 0 : (float) random.nextDouble(1, 4);
      turnRate = choice == 1 ? (float) random.nextDouble(-1.5, 1.5) : 0;
    }
    if (speed > 0) {
      walk(seconds);
    }
  }

  private void walk(float seconds) {
    if (turnRate != 0) {
      turn(turnRate * seconds);
    }
    float x = place.x + alongX * speed * seconds;
    float z = place.z + alongZ * speed * seconds;
    place.set(field().clamp(x), 0, field().clamp(z));
    if (place.x != x || place.z != z) {
      turn((float) Math.PI);
    }
    transform.set(place, facing);
  }

  private void turn(float radians) {
    heading += radians;
    alongX = (float) Math.sin(heading);
    alongZ = (float) Math.cos(heading);
    facing.rotationY(heading);
  }
}
