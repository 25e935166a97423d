package dev.ghostline.testing;

import dev.ghostline.net.Transport;
import java.time.Duration;
import java.util.Locale;

/**
 * What one direction of a line does to datagrams. Each is checked for size, waits its turn at the
 * bottleneck, and may then be lost, repeated, delayed and held back. Immutable; any thread.
 *
 * <pre>{@code
 * LinkFaults mobile = LinkFaults.NONE.withDelay(Duration.ofMillis(75)).withLoss(0.05);
 * }</pre>
 */
public final class LinkFaults {
  /** A perfect line: no loss, no delay, no limit on bandwidth. */
  public static final LinkFaults NONE =
      new LinkFaults(0, 0, 0, 0, 0, 0, Duration.ofSeconds(2).toNanos(), Transport.MAX_DATAGRAM);

  final double loss;
  final double duplication;
  final double reordering;
  final long delayNanos;
  final long jitterNanos;

  /** Zero for no limit. */
  final long bitsPerSecond;

  final long queueNanos;
  final int maxDatagram;

  private LinkFaults(
      double loss,
      double duplication,
      double reordering,
      long delayNanos,
      long jitterNanos,
      long bitsPerSecond,
      long queueNanos,
      int maxDatagram) {
    this.loss = loss;
    this.duplication = duplication;
    this.reordering = reordering;
    this.delayNanos = delayNanos;
    this.jitterNanos = jitterNanos;
    this.bitsPerSecond = bitsPerSecond;
    this.queueNanos = queueNanos;
    this.maxDatagram = maxDatagram;
  }

  /** Loses this share of datagrams, from 0 to 1. */
  public LinkFaults withLoss(double share) {
    return new LinkFaults(
        share("loss", share),
        duplication,
        reordering,
        delayNanos,
        jitterNanos,
        bitsPerSecond,
        queueNanos,
        maxDatagram);
  }

  /** Delivers this share of datagrams twice, from 0 to 1. */
  public LinkFaults withDuplication(double share) {
    return new LinkFaults(
        loss,
        share("duplication", share),
        reordering,
        delayNanos,
        jitterNanos,
        bitsPerSecond,
        queueNanos,
        maxDatagram);
  }

  /** Holds this share of datagrams, from 0 to 1, back for an extra 1 to 30 ms. */
  public LinkFaults withReordering(double share) {
    return new LinkFaults(
        loss,
        duplication,
        share("reordering", share),
        delayNanos,
        jitterNanos,
        bitsPerSecond,
        queueNanos,
        maxDatagram);
  }

  /** Delays every datagram by this much, which is half of a round trip. */
  public LinkFaults withDelay(Duration oneWay) {
    return new LinkFaults(
        loss,
        duplication,
        reordering,
        nanos("delay", oneWay),
        jitterNanos,
        bitsPerSecond,
        queueNanos,
        maxDatagram);
  }

  /**
   * Varies each datagram's delay evenly by up to this much either way, never to below zero.
   * Datagrams that are sent close together overtake each other.
   */
  public LinkFaults withJitter(Duration jitter) {
    return new LinkFaults(
        loss,
        duplication,
        reordering,
        delayNanos,
        nanos("jitter", jitter),
        bitsPerSecond,
        queueNanos,
        maxDatagram);
  }

  /** Adds a first-in, first-out bottleneck, which counts 28 bytes of headers for each datagram. */
  public LinkFaults withBandwidth(long bitsPerSecond) {
    if (bitsPerSecond <= 0) {
      throw new IllegalArgumentException("bandwidth must be positive, not " + bitsPerSecond);
    }
    return new LinkFaults(
        loss,
        duplication,
        reordering,
        delayNanos,
        jitterNanos,
        bitsPerSecond,
        queueNanos,
        maxDatagram);
  }

  /** Drops a datagram that would wait longer than this at the bottleneck. The default is 2 s. */
  public LinkFaults withQueue(Duration longestWait) {
    return new LinkFaults(
        loss,
        duplication,
        reordering,
        delayNanos,
        jitterNanos,
        bitsPerSecond,
        nanos("queue", longestWait),
        maxDatagram);
  }

  /** Drops longer datagrams. Those above {@link Transport#MAX_DATAGRAM} never pass. */
  public LinkFaults withMaxDatagram(int bytes) {
    if (bytes <= 0) {
      throw new IllegalArgumentException("maxDatagram must be positive, not " + bytes);
    }
    return new LinkFaults(
        loss,
        duplication,
        reordering,
        delayNanos,
        jitterNanos,
        bitsPerSecond,
        queueNanos,
        Math.min(bytes, Transport.MAX_DATAGRAM));
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "LinkFaults[loss=%s, duplication=%s, reordering=%s, delay=%s ms, jitter=%s ms,"
            + " bandwidth=%s, queue=%s ms, maxDatagram=%d]",
        loss,
        duplication,
        reordering,
        delayNanos / 1e6,
        jitterNanos / 1e6,
        bitsPerSecond == 0 ? "unlimited" : bitsPerSecond + " bit/s",
        queueNanos / 1e6,
        maxDatagram);
  }

  private static double share(String name, double share) {
    if (Double.isNaN(share) || share < 0 || share > 1) {
      throw new IllegalArgumentException(name + " must be a share from 0 to 1, not " + share);
    }
    return share;
  }

  private static long nanos(String name, Duration duration) {
    if (duration.isNegative() || duration.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(name + " must be from zero to a day, not " + duration);
    }
    return duration.toNanos();
  }
}
