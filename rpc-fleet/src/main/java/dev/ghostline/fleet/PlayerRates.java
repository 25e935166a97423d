package dev.ghostline.fleet;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * How often each player, known by id or by address, may ask: a steady rate, of which some seconds
 * can be saved. Any thread.
 */
final class PlayerRates {
  private static final long SAVED = TimeUnit.SECONDS.toNanos(5);

  /** Past this, whoever has been quiet for longest starts afresh. */
  private static final int MOST_PLAYERS = 50_000;

  /** When each player's requests so far will be paid for, by their last request. */
  private final Map<String, Long> paidAt = new LinkedHashMap<>(16, 0.75f, true);

  private final long cost;

  PlayerRates(int perSecond) {
    cost = TimeUnit.SECONDS.toNanos(1) / perSecond;
  }

  /** A refused request costs nothing. */
  synchronized boolean allows(String player, long now) {
    long debt = Math.max(0, paidAt.getOrDefault(player, now) - now) + cost;
    if (debt > SAVED) {
      return false;
    }
    paidAt.put(player, now + debt);
    if (paidAt.size() > MOST_PLAYERS) {
      paidAt.remove(paidAt.keySet().iterator().next());
    }
    return true;
  }
}
