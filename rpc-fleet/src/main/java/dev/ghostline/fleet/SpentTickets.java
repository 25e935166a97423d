package dev.ghostline.fleet;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;

/** Remembers each ticket until it has expired. Any thread. */
final class SpentTickets {
  private record Spent(String id, Instant expiry) {}

  private final Set<String> ids = new HashSet<>();
  private final PriorityQueue<Spent> byExpiry =
      new PriorityQueue<>(Comparator.comparing(Spent::expiry));

  /** A clock that is set back must not revive what was forgotten. */
  private Instant forgottenUpTo = Instant.MIN;

  /** Returns false if the ticket may have been used before. */
  synchronized boolean spend(String id, Instant expiry, Instant expiredBefore) {
    while (!byExpiry.isEmpty() && byExpiry.element().expiry().isBefore(expiredBefore)) {
      Spent old = byExpiry.remove();
      ids.remove(old.id());
      forgottenUpTo = old.expiry();
    }
    return expiry.isAfter(forgottenUpTo) && ids.add(id) && byExpiry.add(new Spent(id, expiry));
  }
}
