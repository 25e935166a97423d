package dev.ghostline.internal.state.send;

import dev.ghostline.internal.state.capture.ActorState;
import dev.ghostline.internal.state.capture.Row;
import dev.ghostline.internal.state.capture.Subscription;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.world.Player;
import org.jspecify.annotations.Nullable;

/** What one viewer has been told of one actor that is relevant to it. */
final class Watch extends Subscription {
  final ViewerSender sender;

  /** Whether an anchor is queued or encoded, so that later messages may speak of the actor. */
  boolean announced;

  /** Whether an anchor has been encoded. */
  boolean written;

  /** Owner and role, as of the last message queued, and as of the last that the sink has. */
  Standing standing = Standing.NONE;

  Standing sentStanding = Standing.NONE;

  /** What the last anchor said: its mask, its highest serial, and the actor's count of removals. */
  long sentMask;

  int sentSerial = -1;
  int sentRemovals;

  /** The row that updates name, and its block; null until an anchor has given the viewer one. */
  @Nullable Row sentRow;

  @Nullable BlockView blockView;

  /** The tick of that anchor, and how much of the main lane the viewer needs to handle it. */
  long anchorTick;

  long anchorEnd;

  /** The stamp of the newest state on the main lane, and where the last message about it ends. */
  long reliableStamp = Stamps.NEVER;

  long messageEnd;

  /** Its state message in the outbox that is not encoded yet. */
  Outbox.@Nullable Op pending;

  /** The tick in which an anchor of it was last encoded before the capture. */
  long frozenTick;

  /**
   * Whether it is in its viewer's next batch of {@code World.together}, and gets no update till
   * then.
   */
  boolean inBatch;

  /** Since when its update has waited for room, while its block says that it does. */
  long waitingSinceTick;

  boolean inSpawnQueue;
  long queuedAtMicros;
  double priority;

  Watch(ViewerSender sender, ActorState actor, Player player) {
    super(actor, player);
    this.sender = sender;
  }

  /** Whether the viewer's level has the actor just as it is. A patch or a mod may change that. */
  boolean isPristine() {
    return actor.pristine && build.isOwn();
  }

  /** Only a {@link ViewerSender} subscribes. */
  static Watch of(ActorState actor, int index) {
    return (Watch) actor.subscriptions.get(index);
  }

  /** As of the main lane's end, so an update that may overtake the lane must not build on this. */
  long knownStamp() {
    return Math.max(reliableStamp, baselineStamp());
  }

  @Override
  public long baselineStamp() {
    if (!written) {
      return Long.MAX_VALUE;
    }
    if (blockView == null || sentRow == null) {
      return Stamps.NEVER;
    }
    long tick = blockView.isCurrent(sentRow) ? sender.baselines.tick() : blockView.baseOf(sentRow);
    // A row that it is about to leave may have missed this tick's changes.
    return Stamps.endOf(sentRow == row() ? tick : Math.min(tick, sender.frame.tick() - 1));
  }

  /** Whether its row has a version that the viewer may lack at the end of the main lane. */
  boolean hasNews() {
    return sentRow != null && Stamps.endOf(sentRow.versionTick()) > knownStamp();
  }
}
