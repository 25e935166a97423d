package dev.ghostline.annotation;

/** Which of the clients that have an actor receive one of its properties. */
public enum Condition {
  /** All of them. */
  NONE,
  /** The owning client. */
  OWNER_ONLY,
  /** All but the owning client. */
  SKIP_OWNER,
  /** All of them, once, when the actor arrives. */
  INITIAL_ONLY,
  /** All of them when the actor arrives, and from then on the owning client. */
  INITIAL_OR_OWNER,
  /** Those on which the actor is a simulated proxy. */
  SIMULATED_ONLY,
  /** The one on which the actor is an autonomous proxy. */
  AUTONOMOUS_ONLY,
  /** Those for which the method named by {@link Replicated#visibleTo()} returns true. */
  CUSTOM
}
