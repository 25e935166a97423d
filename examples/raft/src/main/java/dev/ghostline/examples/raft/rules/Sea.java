package dev.ghostline.examples.raft.rules;

import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** The fixed level: a round sea, and where its islands and their tiles lie. */
public final class Sea {
  public static final float RADIUS = 55;
  public static final float ISLAND_RADIUS = 8.5f;
  public static final List<Vector2fc> ISLANDS =
      List.of(
          new Vector2f(4, -14), new Vector2f(32, 8), new Vector2f(-26, 22), new Vector2f(-22, -32));

  /** Where a swimmer passes to the other sea, if the server has one. */
  public static final Vector2fc WHIRLPOOL = new Vector2f(-2, 9);

  public static final float WHIRLPOOL_RADIUS = 1.5f;

  /** The middle of each island is a square of this many tiles a side, each a metre wide. */
  static final int SIDE = 12;

  static final int TILES_PER_ISLAND = SIDE * SIDE;

  /** Tiles are numbered across all islands, from 0 to below this. */
  public static final int TILES = ISLANDS.size() * TILES_PER_ISLAND;

  static final int NO_TILE = -1;

  private Sea() {}

  static boolean isLand(float x, float y) {
    return ISLANDS.stream().anyMatch(island -> island.distance(x, y) < ISLAND_RADIUS);
  }

  static int tileAt(double x, double y) {
    for (int i = 0; i < ISLANDS.size(); i++) {
      int column = (int) Math.floor(x - ISLANDS.get(i).x()) + SIDE / 2;
      int row = (int) Math.floor(y - ISLANDS.get(i).y()) + SIDE / 2;
      if (column >= 0 && column < SIDE && row >= 0 && row < SIDE) {
        return i * TILES_PER_ISLAND + row * SIDE + column;
      }
    }
    return NO_TILE;
  }

  /** The middle of a tile. */
  public static Vector2f centreOf(int tile) {
    int row = tile % TILES_PER_ISLAND / SIDE;
    return new Vector2f(tile % SIDE, row)
        .sub((SIDE - 1) / 2f, (SIDE - 1) / 2f)
        .add(ISLANDS.get(tile / TILES_PER_ISLAND));
  }
}
