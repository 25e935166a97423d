package dev.ghostline.examples.raft.rules;

/** A client's service: a keyboard or a bot. */
public interface Controls {
  /** What the player wants now. It is asked once for each step of their sailor. */
  Intent read(Sailor sailor);
}
