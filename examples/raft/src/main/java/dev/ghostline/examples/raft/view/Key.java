package dev.ghostline.examples.raft.view;

/** The game's keys, whatever a platform binds them to. */
public enum Key {
  UP,
  DOWN,
  LEFT,
  RIGHT,
  SIT,
  DIG,
  THROW,
  STOW,
  TAKE,
  NEXT_ITEM
}
