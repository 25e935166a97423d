package dev.ghostline.gameplay.rewind;

import dev.ghostline.Actor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * What the pellets of one shot hit, added up for each target. Each query overwrites it, so one
 * serves for all. One thread at a time.
 */
public final class Volley {
  private final List<Actor> targets = new ArrayList<>();

  /** For each target, its body pellets and then its head pellets. */
  private int[] pellets = new int[16];

  /** One that has hit nothing yet. */
  public Volley() {}

  /** How many targets were hit. */
  public int size() {
    return targets.size();
  }

  /** A target, in the order of each one's first pellet. */
  public Actor target(int index) {
    return targets.get(index);
  }

  /** How many pellets hit that target's head. */
  public int headPellets(int index) {
    return pellets[2 * Objects.checkIndex(index, size()) + 1];
  }

  /** How many hit the rest of it. */
  public int bodyPellets(int index) {
    return pellets[2 * Objects.checkIndex(index, size())];
  }

  void clear() {
    Arrays.fill(pellets, 0, 2 * size(), 0);
    targets.clear();
  }

  void add(Actor target, boolean head) {
    int index = targets.indexOf(target);
    if (index < 0) {
      index = size();
      targets.add(target);
    }
    if (2 * index == pellets.length) {
      pellets = Arrays.copyOf(pellets, 2 * pellets.length);
    }
    pellets[2 * index + (head ? 1 : 0)]++;
  }
}
