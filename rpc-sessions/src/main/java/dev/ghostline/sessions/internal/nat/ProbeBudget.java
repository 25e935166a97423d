package dev.ghostline.sessions.internal.nat;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.util.TokenBucket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the probes at hosts that have not answered. A candidate is a stranger's word, and may name
 * anyone. An IPv6 host counts by its /64.
 */
final class ProbeBudget {
  private static final int REFILL_SECONDS = 60;

  /** Three rounds at a host with two candidates. */
  private final Accounts byHost = new Accounts(30);

  /**
   * Enough for a LAN party. One who named ever new hosts would otherwise fill this end's line, its
   * router's table and the accounts above.
   */
  private final Accounts byNamer = new Accounts(300);

  /** Charges a probe to its recipient, and to the source that named it, or to neither. */
  boolean take(InetAddress host, String namer, long nowNs) {
    TokenBucket named = byNamer.of(namer, nowNs);
    if (named == null || !named.take(1, nowNs)) {
      return false;
    }
    TokenBucket received = byHost.of(keyOf(host), nowNs);
    if (received == null || !received.take(1, nowNs)) {
      named.charge(-1);
      return false;
    }
    return true;
  }

  static String keyOf(InetAddress host) {
    byte[] bytes = host.getAddress();
    return new String(bytes, 0, Math.min(bytes.length, 8), StandardCharsets.ISO_8859_1);
  }

  /** A player answered from there, so it is no third party. */
  void onAnswer(InetAddress host) {
    byHost.all.remove(keyOf(host));
  }

  private static final class Account {
    final TokenBucket probes;
    long usedAtNs;

    Account(int burst, long nowNs) {
      probes = new TokenBucket((double) burst / REFILL_SECONDS, burst, nowNs);
    }
  }

  private static final class Accounts {
    private static final int MOST = 4096;

    /** The least recently used first. */
    final Map<String, Account> all = new LinkedHashMap<>(16, 0.75f, true);

    private final int burst;

    Accounts(int burst) {
      this.burst = burst;
    }

    /** Null if it is new and there is no room. */
    @Nullable TokenBucket of(String key, long nowNs) {
      Account account = all.get(key);
      if (account == null) {
        if (all.size() == MOST) {
          // Only a full account may go, or naming many hosts would clear a victim's.
          Map.Entry<String, Account> oldest = all.entrySet().iterator().next();
          if (nowNs - oldest.getValue().usedAtNs < REFILL_SECONDS * Nanos.SECOND) {
            return null;
          }
          all.remove(oldest.getKey());
        }
        account = new Account(burst, nowNs);
        all.put(key, account);
      }
      account.usedAtNs = nowNs;
      return account.probes;
    }
  }
}
