package dev.ghostline.gameplay.match;

/** The stages of a match, in their order. */
public enum Phase {
  /** Until enough players have loaded the level. It has no countdown. */
  WAITING,
  /** The countdown to the start. */
  WARM_UP,
  /** The match itself. */
  IN_PROGRESS,
  /** The scores stand, and the next match is to come. */
  COOL_DOWN
}
