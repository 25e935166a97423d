package dev.ghostline.bench.game;

import dev.ghostline.gameplay.interpolation.ViewClock;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Records the server's figures in each tick, and judges what the clients have against that. */
final class Referee {
  /** About four seconds. Whatever was last updated before them has not changed in them. */
  private static final int TICKS_KEPT = 128;

  /** A figure that has rested for a second is drawn exactly, even after a lost update. */
  private static final int SETTLED_TICKS = Match.SERVER_HERTZ;

  /** One step of a transform's position, in metres. */
  private static final float STEP = 0.002f;

  /** The cosine of half of half a degree; a rotation travels to within a sixth. */
  private static final float SAME_ROTATION = 0.99999f;

  /** Half a second's way covers a new copy's wait for the view clock, and all extrapolation. */
  private static final float MOST_STRAY = Figure.TOP_SPEED / 2;

  /** Nine tenths of the cull distance, so that a figure this near has been in range for 1.5 s. */
  private static final float SURELY_IN_RANGE = 135;

  private static final int LATE_FRAMES = Match.CLIENT_HERTZ / 10;
  private static final int LATE_TICKS = Match.SERVER_HERTZ / 10;

  final List<Figure> figures = new ArrayList<>();
  long checked;
  long seen;
  long movingSamples;
  long lateSamples;

  private final double[] times = new double[TICKS_KEPT];
  private final float[][] xs = new float[TICKS_KEPT][Match.FIGURES];
  private final float[][] zs = new float[TICKS_KEPT][Match.FIGURES];
  private final int[][] healths = new int[TICKS_KEPT][Match.FIGURES];
  private final int[] changedInTick = new int[Match.FIGURES];
  private final Quaternionf[] rotations = new Quaternionf[Match.FIGURES];
  private int tick = TICKS_KEPT;

  Referee() {
    for (int i = 0; i < rotations.length; i++) {
      rotations[i] = new Quaternionf();
    }
  }

  static void check(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalStateException("The run is invalid: " + problem);
    }
  }

  void record(double serverTime) {
    int row = ++tick % TICKS_KEPT;
    times[row] = serverTime;
    for (int i = 0; i < figures.size(); i++) {
      Figure figure = figures.get(i);
      xs[row][i] = figure.transform.position().x();
      zs[row][i] = figure.transform.position().z();
      healths[row][i] = figure.health;
      if (way(i, tick) > 0 || !rotations[i].equals(figure.transform.rotation())) {
        changedInTick[i] = tick;
        rotations[i].set(figure.transform.rotation());
      }
    }
  }

  /** Fails unless a client has all that is near its pawn, each with the server's values. */
  void judge(Copies client, Figure pawn) {
    int shown = rowAt(ViewClock.of(client.world).time());
    for (int i = 0; i < figures.size(); i++) {
      Figure figure = figures.get(i);
      Figure copy = client.get(i);
      checked++;
      if (copy == null) {
        check(
            figure.transform.position().distance(pawn.transform.position()) > SURELY_IN_RANGE,
            "a client lacks a figure that is near");
        continue;
      }
      seen++;
      check(copy.health == healths[rowAt(copy.updateTime())][i], "a copy has the wrong health");
      if (figure == pawn) {
        continue;
      }
      if (tick - changedInTick[i] > SETTLED_TICKS) {
        check(
            copy.transform.position().distance(figure.transform.position()) <= STEP
                && Math.abs(rotations[i].dot(new Quaternionf(copy.transform.rotation())))
                    >= SAME_ROTATION,
            "a figure at rest is drawn elsewhere");
      } else {
        check(
            copy.transform.position().distance(xs[shown][i], 0, zs[shown][i]) <= MOST_STRAY,
            "a moving figure is drawn far from its path");
      }
    }
  }

  /**
   * Counts a client's moving copies, and those with no news for over 100 ms. A figure moves if it
   * did in every tick whose news could have come in that time.
   */
  void sampleLateness(Copies client, int frame, int newestTickAge) {
    for (int i = 0; i < figures.size(); i++) {
      boolean moves = client.get(i) != null;
      for (int age = 0; moves && age <= LATE_TICKS; age++) {
        moves = way(i, tick - newestTickAge - age) > 2 * STEP;
      }
      if (moves) {
        movingSamples++;
        lateSamples += frame - client.heardInFrame(i) > LATE_FRAMES ? 1 : 0;
      }
    }
  }

  /** How far a figure went in a tick. */
  private float way(int index, int inTick) {
    int row = inTick % TICKS_KEPT;
    int before = (inTick - 1) % TICKS_KEPT;
    return Vector3f.length(
        xs[row][index] - xs[before][index], 0, zs[row][index] - zs[before][index]);
  }

  /** The row of the last tick at or before a time, or the oldest. */
  private int rowAt(double time) {
    int age = 0;
    while (age < TICKS_KEPT - 1 && times[(tick - age) % TICKS_KEPT] > time) {
      age++;
    }
    return (tick - age) % TICKS_KEPT;
  }
}
