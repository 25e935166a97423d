package dev.ghostline.net;

/** Why a call did not run where it was headed. */
public enum DropCause {
  /**
   * A client made a {@code @Server} call on an actor that it does not own, or no longer owned on
   * arrival.
   */
  NOT_OWNER("the caller does not own the actor"),
  /** The player who owns the actor has left or is away, or this client is not connected. */
  NO_CONNECTION("there is no connection to send it on"),
  /** The actor was destroyed, or the receiver did not have it when the call arrived. */
  NO_ACTOR("the actor is gone, or has not arrived"),
  /** A {@code @Client} call was made on an actor of a level that its owner has yet to load. */
  LOADING("its owner has not loaded the level yet; wait for onPlayerLoaded"),
  /** An actor among the arguments is gone or was never sent to the caller, and is not nullable. */
  MISSING_ARGUMENT(
      "an actor among its arguments is gone; mark the parameter @Nullable to get null instead"),
  /** An unreliable call arrived after one that was sent later. */
  OUT_OF_ORDER("a later unreliable call has already run"),
  /** An unreliable multicast was made too often in one update period. */
  THROTTLED("an unreliable multicast was made too often in one update period"),
  /**
   * The caller went over {@code maxPerSecond}, the calls per tick, or the bytes that it may
   * propagate.
   */
  RATE_LIMITED("the caller is over a rate limit"),
  /** The connection had no room for an unreliable call in time. */
  CONGESTED("the connection had no room for it in time"),
  /** A call from the server is larger than this one client accepts. */
  TOO_LARGE("it is over the size limit that was agreed with this client"),
  /**
   * The connection ended before a reliable call was acknowledged or, at the receiver, before its
   * turn came. One that the sender counts may have run all the same.
   */
  UNDELIVERED("the connection ended first; closeWhenDelivered waits for reliable calls"),
  /**
   * A record or marshaler threw as a client read the arguments, and {@code onError} heard of it.
   */
  BAD_ARGUMENT("a record or marshaler threw while its arguments were read"),
  /** The receiver is of another build, which lacks the call or its class. */
  NOT_IN_BUILD("the receiver's build does not have that call"),
  /**
   * A client of an older build sent a value that this one no longer allows, such as a longer text.
   */
  OUTDATED_ARGUMENT("an argument from an older build is no longer allowed");

  private final String explanation;

  DropCause(String explanation) {
    this.explanation = explanation;
  }

  /** The cause in a few words. */
  public String explanation() {
    return explanation;
  }
}
