package dev.ghostline.gameplay.internal;

/** What sets a transform in every tick, in place of the game. */
public interface Driver {
  /**
   * The transform was attached, and no longer is.
   *
   * @param withItsLevel whether its parent has ended at a travel, or as the world closed
   */
  default void onDetached(boolean withItsLevel) {}
}
