package dev.ghostline.examples.blaster.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.examples.blaster.level.Level;
import java.util.SplittableRandom;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;

class WalkingTest {
  @Test
  void nobodyGetsIntoABlockOrOutOfTheArena() {
    SplittableRandom random = new SplittableRandom(1);
    for (Vector3fc start : Level.ARENA.starts()) {
      Motion motion = Motion.standing(start, 0).withBuffs(1500, 1000);
      Input input = null;
      for (int step = 0; step < 3000; step++) {
        if (step % 60 == 0) {
          input =
              new Input(
                  1,
                  random.nextFloat(-1, 1),
                  random.nextFloat(-3, 3),
                  0,
                  random.nextBoolean(),
                  false,
                  false,
                  Order.NONE);
        }
        motion = Walking.step(Level.ARENA, motion, input, 1f / Rules.STEP_RATE);

        assertThat(Level.ARENA.obstacle(motion.x(), motion.y() + 0.01f, motion.z(), 0.38f, 1.7f))
            .isNull();
        assertThat(Math.max(Math.abs(motion.x()), Math.abs(motion.z())))
            .isLessThan(Level.ARENA.halfWidth());
      }
    }
  }
}
