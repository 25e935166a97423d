package dev.ghostline.examples.raft.rules;

import org.jspecify.annotations.Nullable;

/** A square metre of an island. All but sand is in the way until it is dug. */
public enum Tile {
  SAND(null),
  EARTH(null),
  STONE(Item.STONE),
  SHELL(Item.SHELL),
  GOLD(Item.GOLD);

  private final @Nullable Item loot;

  Tile(@Nullable Item loot) {
    this.loot = loot;
  }

  /** What digging it yields. */
  public @Nullable Item loot() {
    return loot;
  }
}
