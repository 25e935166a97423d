package dev.ghostline.sessions.internal.nat;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.util.TokenBucket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Bounds the probes at hosts that have not answered. A candidate is a stranger's word, and may name
 * anyone. An IPv6 host counts by its /64.
 */
final class ProbeBudget {
  /** Three rounds at a host with two candidates. */
  static final int BURST = 30;

  static final double PER_SECOND = 0.5;

  private static final int MOST_HOSTS = 4096;
  private static final long REFILL_NS = Nanos.ofSeconds(BURST / PER_SECOND);

  private static final class Account {
    final TokenBucket probes;
    long usedAtNs;

    Account(long nowNs) {
      probes = new TokenBucket(PER_SECOND, BURST, nowNs);
    }
  }

  /** The least recently used first. */
  private final Map<String, Account> accounts = new LinkedHashMap<>(16, 0.75f, true);

  boolean take(InetAddress host, long nowNs) {
    String key = keyOf(host);
    Account account = accounts.get(key);
    if (account == null) {
      if (accounts.size() == MOST_HOSTS) {
        // Only a full account may go, or naming many hosts would clear a victim's.
        Map.Entry<String, Account> oldest = accounts.entrySet().iterator().next();
        if (nowNs - oldest.getValue().usedAtNs < REFILL_NS) {
          return false;
        }
        accounts.remove(oldest.getKey());
      }
      account = new Account(nowNs);
      accounts.put(key, account);
    }
    account.usedAtNs = nowNs;
    return account.probes.take(1, nowNs);
  }

  static String keyOf(InetAddress host) {
    byte[] bytes = host.getAddress();
    return new String(bytes, 0, Math.min(bytes.length, 8), StandardCharsets.ISO_8859_1);
  }

  /** A player answered from there, so it is no third party. */
  void onAnswer(InetAddress host) {
    accounts.remove(keyOf(host));
  }
}
