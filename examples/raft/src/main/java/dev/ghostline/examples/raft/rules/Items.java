package dev.ghostline.examples.raft.rules;

import org.jspecify.annotations.Nullable;

/** What a bag or a chest holds. */
public record Items(int stones, int shells, int gold) {
  public static final Items NONE = new Items(0, 0, 0);

  public int count(Item item) {
    return switch (item) {
      case STONE -> stones;
      case SHELL -> shells;
      case GOLD -> gold;
    };
  }

  public Items plus(Items other) {
    return new Items(stones + other.stones, shells + other.shells, gold + other.gold);
  }

  /** These with more of an item, or as they are for null. */
  public Items plus(@Nullable Item item, int count) {
    return plus(
        new Items(
            item == Item.STONE ? count : 0,
            item == Item.SHELL ? count : 0,
            item == Item.GOLD ? count : 0));
  }
}
