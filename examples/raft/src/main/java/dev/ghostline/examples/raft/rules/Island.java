package dev.ghostline.examples.raft.rules;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.collection.NetBytes;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The tiles of one island, a byte each. Digging one sends that byte alone. */
@NetClass
@Saved
public class Island extends Actor {
  private static final float MOUND_RADIUS = 5.5f;

  /** A tile's byte is its index here. A mound draws from all but the first, so half is earth. */
  private static final List<Tile> KINDS =
      List.of(
          Tile.SAND,
          Tile.EARTH,
          Tile.EARTH,
          Tile.EARTH,
          Tile.EARTH,
          Tile.EARTH,
          Tile.STONE,
          Tile.STONE,
          Tile.SHELL,
          Tile.SHELL,
          Tile.GOLD);

  @Replicated int number;
  @Replicated final NetBytes tiles = new NetBytes(Sea.TILES_PER_ISLAND);

  /** The island with that tile, if this side has it. */
  static @Nullable Island of(World world, int tile) {
    for (Island island : world.actors(Island.class)) {
      if (island.number == Math.floorDiv(tile, Sea.TILES_PER_ISLAND)) {
        return island;
      }
    }
    return null;
  }

  /** A tile as the server last said. {@link Orders#tile} adds the player's own digging. */
  public static Tile confirmed(World world, int tile) {
    Island island = of(world, tile);
    return island == null ? Tile.SAND : KINDS.get(island.tiles.get(tile % Sea.TILES_PER_ISLAND));
  }

  void bury(int islandNumber, Random random) {
    number = islandNumber;
    for (int i = 0; i < Sea.TILES_PER_ISLAND; i++) {
      if (Sea.centreOf(number * Sea.TILES_PER_ISLAND + i).distance(Sea.ISLANDS.get(number))
          < MOUND_RADIUS) {
        tiles.set(i, (byte) (1 + random.nextInt(KINDS.size() - 1)));
      }
    }
  }

  void dig(int tile) {
    tiles.set(tile % Sea.TILES_PER_ISLAND, (byte) KINDS.indexOf(Tile.SAND));
  }
}
