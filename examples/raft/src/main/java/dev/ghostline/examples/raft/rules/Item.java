package dev.ghostline.examples.raft.rules;

/** What can be dug up, carried and thrown. */
public enum Item {
  STONE,
  SHELL,
  GOLD
}
