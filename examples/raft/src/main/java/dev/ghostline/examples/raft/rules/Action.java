package dev.ghostline.examples.raft.rules;

/** What a sailor can do besides walking. */
public enum Action {
  SIT,
  STAND,
  DIG,
  STOW,
  TAKE,
  THROW
}
