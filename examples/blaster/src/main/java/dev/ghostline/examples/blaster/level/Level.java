package dev.ghostline.examples.blaster.level;

import dev.ghostline.World;
import dev.ghostline.gameplay.rewind.Walls;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A walled square with blocks in it, the same from all four sides. Immutable. */
public final class Level implements Walls {
  /** Where players wait for each other. Every world starts in the level without a name. */
  public static final Level LOBBY =
      new Level(
          "",
          10,
          List.of(Block.standing(3, 3, 2, 2, 1)),
          List.of(new Vector3f(0, 0, 8), new Vector3f(7, 0, 7)));

  /** Where they fight. */
  public static final Level ARENA =
      new Level(
          "arena",
          24,
          List.of(
              Block.standing(1.5f, 1.5f, 3, 3, 1),
              Block.standing(8, 8, 2, 2, 4),
              Block.standing(0, 12, 6, 1, 1),
              Block.standing(15, 15, 4, 4, 2),
              Block.standing(12, 16, 2, 2, 1),
              Block.standing(6, 19, 1, 4, 3),
              Block.standing(-9, 15, 2, 2, 1)),
          List.of(
              new Vector3f(0, 0, 21),
              new Vector3f(10, 0, 21),
              new Vector3f(-5, 0, 22),
              new Vector3f(-11, 0, 21)));

  private static final float WALL_HEIGHT = 5;

  private final String name;
  private final float halfWidth;
  private final List<Block> blocks;
  private final List<Vector3fc> starts;

  private Level(String name, float halfWidth, List<Block> quarter, List<Vector3fc> quarterStarts) {
    this.name = name;
    this.halfWidth = halfWidth;
    List<Block> all = new ArrayList<>();
    all.add(new Block(-halfWidth, -1, -halfWidth, halfWidth, 0, halfWidth));
    addTurns(
        all,
        Block.standing(0.5f, halfWidth + 0.5f, 2 * halfWidth + 1, 1, WALL_HEIGHT),
        Block::turned);
    quarter.forEach(block -> addTurns(all, block, Block::turned));
    blocks = List.copyOf(all);
    List<Vector3fc> places = new ArrayList<>();
    quarterStarts.forEach(
        start -> addTurns(places, start, at -> new Vector3f(-at.z(), at.y(), at.x())));
    starts = List.copyOf(places);
  }

  private static <T> void addTurns(List<T> all, T first, UnaryOperator<T> turn) {
    T next = first;
    for (int side = 0; side < 4; side++) {
      all.add(next);
      next = turn.apply(next);
    }
  }

  /** The level that a world is in. */
  public static Level of(World world) {
    return world.level().equals(ARENA.name) ? ARENA : LOBBY;
  }

  /** The name to travel to. */
  public String name() {
    return name;
  }

  /** How far the walls are from the middle. */
  public float halfWidth() {
    return halfWidth;
  }

  /** The floor first, then the walls and what stands between them. */
  public List<Block> blocks() {
    return blocks;
  }

  /** Where fighters appear. */
  public List<Vector3fc> starts() {
    return starts;
  }

  /** A block that overlaps an upright box whose bottom is centered on a point, or null. */
  public @Nullable Block obstacle(float x, float y, float z, float radius, float height) {
    for (int i = 0; i < blocks.size(); i++) {
      if (blocks.get(i).overlaps(x, y, z, radius, height)) {
        return blocks.get(i);
      }
    }
    return null;
  }

  /** Where something that is let go of at a point comes to rest. */
  public Vector3f groundBelow(Vector3fc point) {
    Vector3f above = new Vector3f(point).add(0, 0.1f, 0);
    return above.sub(0, distance(above, new Vector3f(0, -1, 0), above.y), 0);
  }

  /** Whether no block stands between two points. The last argument is overwritten. */
  public boolean isClear(Vector3fc from, Vector3fc to, Vector3f scratch) {
    float length = from.distance(to);
    return length == 0 || distance(from, to.sub(from, scratch).div(length), length) >= length;
  }

  @Override
  public float distance(Vector3fc origin, Vector3fc direction, float range) {
    float nearest = range;
    for (int i = 0; i < blocks.size(); i++) {
      nearest = Math.min(nearest, blocks.get(i).distance(origin, direction));
    }
    return nearest;
  }
}
