package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.graphics.Color;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Little boxes that fly and shrink away. The oldest makes room for a new one. */
final class Sparks {
  private static final class Spark {
    final Vector3f position = new Vector3f();
    final Vector3f velocity = new Vector3f();
    Color color = Palette.DUST;
    float size;
    float lifetime;
    float left;
  }

  private final List<Spark> sparks = IntStream.range(0, 400).mapToObj(i -> new Spark()).toList();
  private final SplittableRandom random = new SplittableRandom();
  private final Quaternionf turn = new Quaternionf();
  private int next;

  /** Throws some from a point, as far as {@code reach}. */
  void burst(Vector3fc point, int count, float reach, float size, float seconds, Color color) {
    for (int i = 0; i < count; i++) {
      Spark spark = sparks.get(next);
      next = (next + 1) % sparks.size();
      spark.position.set(point);
      spark
          .velocity
          .set(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
          .normalize(random.nextFloat(0.3f, 1) * reach / seconds);
      spark.color = color;
      spark.size = size;
      spark.lifetime = seconds;
      spark.left = seconds;
    }
  }

  void pass(float seconds) {
    for (Spark spark : sparks) {
      if (spark.left > 0) {
        spark.left -= seconds;
        spark.position.fma(seconds, spark.velocity);
      }
    }
  }

  void draw(Boxes boxes) {
    for (Spark spark : sparks) {
      if (spark.left > 0) {
        float size = spark.size * spark.left / spark.lifetime;
        turn.rotationXYZ(spark.velocity.x, spark.velocity.y, spark.velocity.z);
        boxes.draw(spark.position, turn, size, size, size, spark.color, Boxes.Finish.GLOWING);
      }
    }
  }
}
