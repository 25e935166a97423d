package dev.ghostline.net;

/** The way that a connection's packets take. It may change while the connection lasts. */
public enum NetPath {
  /** There is no connection. */
  NONE,
  /** Straight to the peer. */
  DIRECT,
  /** Through a relay, which sees only sealed packets. */
  RELAYED
}
