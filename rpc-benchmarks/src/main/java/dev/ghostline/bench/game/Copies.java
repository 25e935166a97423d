package dev.ghostline.bench.game;

import static java.util.Objects.requireNonNull;

import dev.ghostline.World;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One client's copies of the figures, by the referee's index, and when each last had news. */
final class Copies {
  final World world;
  private final @Nullable Figure[] figures = new Figure[Match.FIGURES];
  private final double[] updateTimes = new double[Match.FIGURES];
  private final int[] heardInFrame = new int[Match.FIGURES];

  Copies(World world, Map<Long, Integer> indexById) {
    this.world = world;
    world.onSpawn(
        Figure.class, copy -> figures[requireNonNull(indexById.get(copy.netId()))] = copy);
    world.onDespawn(
        Figure.class, copy -> figures[requireNonNull(indexById.get(copy.netId()))] = null);
  }

  @Nullable Figure get(int index) {
    return figures[index];
  }

  int heardInFrame(int index) {
    return heardInFrame[index];
  }

  /** Returns how many have had news since the last time. */
  int noteNews(int frame) {
    int count = 0;
    for (int i = 0; i < figures.length; i++) {
      Figure copy = figures[i];
      if (copy != null && copy.updateTime() != updateTimes[i]) {
        updateTimes[i] = copy.updateTime();
        heardInFrame[i] = frame;
        count++;
      }
    }
    return count;
  }
}
