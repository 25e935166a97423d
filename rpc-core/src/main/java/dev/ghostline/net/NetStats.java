package dev.ghostline.net;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The totals of one server or client since it started.
 *
 * @param ticks how often it has sent
 * @param datagramsSent datagrams of connections; the handshake is not counted
 * @param bytesSent their UDP payload
 * @param datagramsReceived every datagram, junk included
 * @param bytesReceived their UDP payload
 * @param datagramsRejected those that were junk, forged, repeated or too old, or far over a
 *     client's rate
 * @param callsSent calls queued for a peer; a multicast counts once for each
 * @param callsReceived calls from peers that ran
 * @param drops calls dropped here, by cause
 */
public record NetStats(
    long ticks,
    long datagramsSent,
    long bytesSent,
    long datagramsReceived,
    long bytesReceived,
    long datagramsRejected,
    long callsSent,
    long callsReceived,
    Map<DropCause, Long> drops) {
  /** Copies the map. */
  public NetStats {
    drops = Collections.unmodifiableMap(new TreeMap<>(drops));
  }

  /** How many calls were dropped for one cause. */
  public long dropped(DropCause cause) {
    return drops.getOrDefault(cause, 0L);
  }

  /** How many calls were dropped in all. */
  public long dropped() {
    return drops.values().stream().mapToLong(Long::longValue).sum();
  }
}
