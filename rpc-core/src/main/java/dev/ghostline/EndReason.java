package dev.ghostline;

/** Why an actor or component leaves a world. A rocket explodes on the first only. */
public enum EndReason {
  /** It was destroyed. */
  DESTROYED,
  /** It lives on, but is no longer relevant to this client. */
  NO_LONGER_RELEVANT,
  /** The world left its level. */
  TRAVEL,
  /** This server or client closed. */
  DISCONNECTED
}
