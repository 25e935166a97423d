package dev.ghostline.internal.replication;

import org.jspecify.annotations.Nullable;

/** What one connection knows of one entity that is relevant to it. */
final class Watch {
  final ClientView view;
  final ActorState state;
  int indexInState;

  /** Whether an anchor is queued or written, so that later messages may speak of the entity. */
  boolean announced;

  /** Whether an anchor has been written to the lane. */
  boolean written;

  boolean inSpawnQueue;
  boolean gone;

  /** Its number in updates, from its first anchor that is a baseline; -1 before. */
  int slot = -1;

  long mask;

  /** Owner and role, as of the last message queued. */
  Standing standing = Standing.NONE;

  /** The highest serial among the parts that the client has been told of. */
  int partsSent = -1;

  /**
   * The tick of the newest version on the reliable lane, and where the last message about it ends
   * there.
   */
  long reliableTick;

  long messageEnd;

  /** Its state message in the outbox that is not encoded yet. */
  Outbox.@Nullable Op pending;

  long queuedAtMicros;
  double priority;

  Watch(ClientView view, ActorState state) {
    this.view = view;
    this.state = state;
  }
}
