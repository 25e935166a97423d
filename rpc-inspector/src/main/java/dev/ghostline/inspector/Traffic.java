package dev.ghostline.inspector;

import dev.ghostline.net.DropCause;
import java.time.Duration;
import java.util.Map;

/**
 * What one method, property, class or connection has cost since the inspector was attached.
 * Immutable.
 *
 * @param callsSent calls queued for a peer; a multicast counts once for each
 * @param callsReceived calls from peers that ran
 * @param callBytesSent the arguments of the calls sent
 * @param callBytesReceived the arguments of the calls received
 * @param stateBytesSent replicated state, estimated from samples; 0 on a client
 * @param handlerTime the time in the hooks of the calls received, estimated from samples
 * @param drops calls dropped here, by cause
 */
public record Traffic(
    long callsSent,
    long callsReceived,
    long callBytesSent,
    long callBytesReceived,
    long stateBytesSent,
    Duration handlerTime,
    Map<DropCause, Long> drops) {
  /** Copies the map. */
  public Traffic {
    drops = Map.copyOf(drops);
  }

  /** How many calls were dropped for one cause. */
  public long dropped(DropCause cause) {
    return drops.getOrDefault(cause, 0L);
  }
}
