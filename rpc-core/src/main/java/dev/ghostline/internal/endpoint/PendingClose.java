package dev.ghostline.internal.endpoint;

import dev.ghostline.internal.link.lane.ReliableLanes;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A close that waits until the peers have acknowledged what was queued for them. */
final class PendingClose {
  private final CompletableFuture<Boolean> allArrived = new CompletableFuture<>();
  private final List<ReliableLanes> awaited;
  private long deadlineNs = Long.MAX_VALUE;
  private boolean marked;

  PendingClose(List<ReliableLanes> awaited) {
    this.awaited = awaited;
  }

  /** A future of the caller's own, whose cancelling leaves the others alone. */
  CompletableFuture<Boolean> result() {
    return allArrived.thenApply(arrived -> arrived);
  }

  void limitTo(long latestNs) {
    deadlineNs = Math.min(deadlineNs, latestNs);
  }

  /**
   * Returns whether it is time to close. The first send fixes what is waited for, so that a game
   * which goes on making calls still closes.
   */
  boolean onSend(long nowNs, boolean hasLeavingPeer) {
    if (!marked) {
      marked = true;
      awaited.forEach(ReliableLanes::mark);
      return false;
    }
    return nowNs >= deadlineNs || (!hasLeavingPeer && isSettled());
  }

  private boolean isSettled() {
    return awaited.stream().allMatch(lanes -> lanes.isDiscarded() || lanes.isMarkAcknowledged());
  }

  void onClosed() {
    allArrived.complete(awaited.stream().allMatch(ReliableLanes::isMarkAcknowledged));
  }
}
