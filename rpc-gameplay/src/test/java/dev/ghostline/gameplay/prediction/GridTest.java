package dev.ghostline.gameplay.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GridTest {
  private final SplittableRandom random = new SplittableRandom(1);
  private final Grid grid = new Grid();

  private List<Vector3f> scatter(int count, float halfSide, float reach) {
    List<Vector3f> points =
        Stream.generate(
                () ->
                    new Vector3f(
                        random.nextFloat(-halfSide, halfSide),
                        random.nextFloat(-3, 3),
                        random.nextFloat(-halfSide, halfSide)))
            .limit(count)
            .toList();
    grid.reset(count, reach);
    points.forEach(grid::add);
    return points;
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 0.5f, 5, 1e30f, Float.POSITIVE_INFINITY})
  void findsEachPointWithinReachOnce(float reach) {
    for (int count : new int[] {1, 2, 100, 3}) {
      List<Vector3f> points = scatter(count, 10, reach);
      for (Vector3f at : points) {
        assertThat(IntStream.range(0, grid.search(at)).map(grid::found).toArray())
            .doesNotHaveDuplicates()
            .contains(
                IntStream.range(0, count)
                    .filter(i -> points.get(i).distance(at) <= reach)
                    .toArray());
      }
    }
  }

  @Test
  void anEmptyOneFindsNothing() {
    scatter(0, 1, 5);
    assertThat(grid.search(new Vector3f())).isZero();
  }

  @Test
  void aFieldOfTenTimesTheSizeReadsAtMostFifteenTimesAsMany() {
    int small = scatter(1_000, 100, 5).stream().mapToInt(grid::search).sum();
    int large = scatter(10_000, 316, 5).stream().mapToInt(grid::search).sum();
    assertThat(large).isLessThan(15 * small);
  }
}
