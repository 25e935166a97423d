package dev.ghostline.examples.raft.rules;

import java.util.List;
import org.joml.Vector3fc;

/** The raft's plan, along its own axes. The bow points to +x. */
public final class Deck {
  public static final float HALF_LENGTH = 5;
  public static final float HALF_WIDTH = 3.5f;

  /** A low rail keeps the crates this far from the edge. Sailors step over it. */
  public static final float WALKWAY = 1;

  public static final Motion CHEST = Motion.onDeck(4.5f, 0);

  /** The index of the seat that steers. */
  public static final int HELM = 0;

  public static final List<Motion> SEATS =
      List.of(
          Motion.onDeck(-4.5f, 0),
          Motion.onDeck(-2, -3),
          Motion.onDeck(2, -3),
          Motion.onDeck(-2, 3),
          Motion.onDeck(2, 3));

  private Deck() {}

  static boolean contains(Vector3fc point, float margin) {
    return Math.abs(point.x()) < HALF_LENGTH - margin && Math.abs(point.y()) < HALF_WIDTH - margin;
  }

  /** Where the sailor with a number starts, clear of the crates and of the others. */
  static Motion berth(int number) {
    int column = number / 2;
    return Motion.onDeck(column * 1.6f - 2.4f, number % 2 == 0 ? -1.9f : 1.9f);
  }
}
