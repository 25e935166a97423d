package dev.ghostline;

/** What a copy of an actor is to the side that holds it. */
public enum Role {
  /** The real one: on the server, or an actor that does not replicate. */
  AUTHORITY,
  /**
   * A client's copy that it drives: its controller, its pawn, or an owned actor that asked to be.
   */
  AUTONOMOUS_PROXY,
  /** Any other client's copy. */
  SIMULATED_PROXY
}
