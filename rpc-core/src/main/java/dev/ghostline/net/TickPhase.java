package dev.ghostline.net;

/** The parts of a tick, in their order. */
public enum TickPhase {
  /** Reading datagrams, and running their calls and the tasks of {@code execute}. */
  RECEIVE,
  /** The actors' {@code tick} hooks and timers. */
  ACTORS,
  /** On a server, deciding who gets which actor. */
  RELEVANCY,
  /** On a server, looking for changed properties. */
  POLL,
  /** Encoding, sealing and sending packets. Its end is the end of the tick. */
  SEND,
  /** None: the thread is back in the game's own loop. */
  OUTSIDE
}
