package dev.ghostline.net;

import java.time.Duration;

/**
 * The health of one connection, as this end sees it.
 *
 * @param roundTrip the smoothed round trip, without the time that the peer took to answer
 * @param minRoundTrip the shortest round trip of the last ten to twenty seconds
 * @param jitter the mean difference between one round trip and the next
 * @param loss the share of recent packets from this end that were lost, 0 to 1
 * @param backlogBytes reliable data that is not yet acknowledged
 * @param bytesPerSecond how fast congestion control lets this end send
 * @param bytesSent UDP payload sent so far
 * @param bytesReceived UDP payload received so far
 * @param path whether the packets go through a relay
 */
public record ConnectionStats(
    Duration roundTrip,
    Duration minRoundTrip,
    Duration jitter,
    double loss,
    long backlogBytes,
    long bytesPerSecond,
    long bytesSent,
    long bytesReceived,
    NetPath path) {
  /** The figures where there is no connection. */
  public static final ConnectionStats NONE =
      new ConnectionStats(Duration.ZERO, Duration.ZERO, Duration.ZERO, 0, 0, 0, 0, 0, NetPath.NONE);

  /** The figures of a direct connection. */
  public ConnectionStats(
      Duration roundTrip,
      Duration minRoundTrip,
      Duration jitter,
      double loss,
      long backlogBytes,
      long bytesPerSecond,
      long bytesSent,
      long bytesReceived) {
    this(
        roundTrip,
        minRoundTrip,
        jitter,
        loss,
        backlogBytes,
        bytesPerSecond,
        bytesSent,
        bytesReceived,
        NetPath.DIRECT);
  }
}
