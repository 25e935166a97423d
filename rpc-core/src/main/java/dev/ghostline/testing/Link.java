package dev.ghostline.testing;

import java.net.SocketAddress;
import java.util.SplittableRandom;

/** One direction of a line: it decides whether each datagram arrives, how often, and when. */
final class Link {
  private static final int IP_AND_UDP_HEADERS = 28;
  private static final long MIN_HOLD_NANOS = 1_000_000;
  private static final long MAX_HOLD_NANOS = 30_000_000;

  private final SplittableRandom random;
  private final InFlight inFlight;
  private long busyUntil = Long.MIN_VALUE;

  Link(SplittableRandom random, InFlight inFlight) {
    this.random = random;
    this.inFlight = inFlight;
  }

  /** Puts none, one or two copies in flight, and returns their wait at the bottleneck. */
  long carry(
      LinkFaults faults,
      long now,
      byte[] data,
      int length,
      SocketAddress sender,
      SocketAddress recipient) {
    if (length > faults.maxDatagram) {
      return 0;
    }
    long wait = 0;
    long departure = now;
    if (faults.bitsPerSecond > 0) {
      wait = Math.max(busyUntil, now) - now;
      if (wait > faults.queueNanos) {
        return 0;
      }
      departure += wait + (length + IP_AND_UDP_HEADERS) * 8_000_000_000L / faults.bitsPerSecond;
      busyUntil = departure;
    }
    // Loss comes after the bottleneck: a lost datagram has had its share of the line.
    if (!happens(faults.loss)) {
      inFlight.add(departure + travelNanos(faults), data, length, sender, recipient);
      if (happens(faults.duplication)) {
        inFlight.add(departure + travelNanos(faults), data, length, sender, recipient);
      }
    }
    return wait;
  }

  private long travelNanos(LinkFaults faults) {
    long nanos = faults.delayNanos;
    if (faults.jitterNanos > 0) {
      nanos = Math.max(0, nanos + between(-faults.jitterNanos, faults.jitterNanos));
    }
    return happens(faults.reordering) ? nanos + between(MIN_HOLD_NANOS, MAX_HOLD_NANOS) : nanos;
  }

  private boolean happens(double share) {
    return share > 0 && random.nextDouble() < share;
  }

  private long between(long low, long high) {
    return low + (long) (random.nextDouble() * (double) (high - low));
  }
}
