package dev.ghostline.internal.link.recovery;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.packet.CounterReader;
import dev.ghostline.internal.link.packet.NumberWindow;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.util.Nanos;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * The packets in flight. It turns acknowledgements and time into one signal per packet, arrived or
 * lost, on which resends, baselines and congestion control all build.
 */
public final class SentLog {
  /** Hears the fate of each packet, once. */
  public interface Listener {
    void onFate(SentPacket packet, boolean arrived);

    /** A round trip was measured, on a packet that left at {@code sentAtNs}. */
    void onRoundTrip(long sentAtNs, long peerDelayNs, long sampleNs);
  }

  private static final int RECENT = 128;
  private static final int MOST_POOLED = 256;
  private static final long MOST_BACKOFF = Nanos.SECOND;

  /** Else a peer that acknowledges ever later could make us keep ever more packets. */
  private static final long LONGEST_ROUND_TRIP_NS = 5 * Nanos.SECOND;

  /** Else a peer on a stream that never acknowledges could do the same. */
  private static final long STREAM_PATIENCE_NS = 10 * Nanos.SECOND;

  /** An acknowledgement that is overtaken by this many packets tells nothing new. */
  private static final int ACK_REACH = 128;

  private final CounterReader largestField = new CounterReader(Wire.ACK_BITS, ACK_REACH);
  private final Listener listener;
  private final RoundTrip roundTrip;
  private final ArrayDeque<SentPacket> pool = new ArrayDeque<>();
  private final LongArrayList ranges = new LongArrayList();

  /**
   * When recent packets left, lost ones too: else a round trip that outgrew the timeout could never
   * be measured.
   */
  private final long[] recentNumbers = new long[RECENT];

  private final long[] recentTimes = new long[RECENT];
  private SentPacket[] ring = new SentPacket[16];
  private int head;
  private int size;
  private long largestAcked = -1;
  private int timeouts;

  /** The fewest records that the pool has held since it last shrank. */
  private int idleRecords;

  /** The oldest packet that timed out since an acknowledgement last reached that far, or -1. */
  private long timedOutNumber = -1;

  private long timedOutSentAt;
  private long bytesInFlight;

  public SentLog(Listener listener, RoundTrip roundTrip) {
    this.listener = listener;
    this.roundTrip = roundTrip;
    Arrays.fill(recentNumbers, -1);
  }

  public long bytesInFlight() {
    return bytesInFlight;
  }

  /** The number of the oldest packet whose fate is not known yet, or -1. */
  public long oldestInFlight() {
    return size == 0 ? -1 : at(0).number;
  }

  public SentPacket take() {
    SentPacket packet = pool.pollLast();
    idleRecords = Math.min(idleRecords, pool.size());
    return packet == null ? new SentPacket() : packet.reset();
  }

  /** Lets go of half of the records that were not needed since the last call. */
  public void shrink() {
    for (int left = idleRecords / 2; left > 0; left--) {
      pool.removeFirst();
    }
    idleRecords = pool.size();
  }

  public void add(SentPacket packet, boolean wantsAck) {
    recentNumbers[(int) (packet.number % RECENT)] = packet.number;
    recentTimes[(int) (packet.number % RECENT)] = packet.sentAt;
    if (!wantsAck) {
      recycle(packet);
      return;
    }
    if (size == ring.length) {
      SentPacket[] larger = new SentPacket[size * 2];
      for (int i = 0; i < size; i++) {
        larger[i] = at(i);
      }
      ring = larger;
      head = 0;
    }
    ring[head + size++ & ring.length - 1] = packet;
    bytesInFlight += packet.bytes;
  }

  private void recycle(SentPacket packet) {
    if (pool.size() < MOST_POOLED) {
      pool.addLast(packet);
    }
  }

  /** Reads what {@link AckTracker} wrote in the peer's packet of that number. */
  public void readAck(BitReader in, long carrierNumber, long numbersUsed, long arrival) {
    long largest = largestField.read(in, carrierNumber);
    MalformedException.check(largest < numbersUsed, "it acknowledged a packet that was never sent");
    long delayUnits = in.readBit() ? in.readCounter() : in.read(Wire.ACK_DELAY_BITS);
    long claimedDelayNs =
        Math.min(delayUnits, Long.MAX_VALUE / Wire.ACK_DELAY_UNIT_NS) * Wire.ACK_DELAY_UNIT_NS;
    readRanges(in, largest);
    if (largest == CounterReader.UNKNOWN) {
      return;
    }
    long largestSentAt =
        recentNumbers[(int) (largest % RECENT)] == largest
            ? recentTimes[(int) (largest % RECENT)]
            : -1;
    long oldestSentAt = -1;
    int range = ranges.size() - 2;
    for (int i = 0; i < size && at(i).number <= largest; i++) {
      SentPacket packet = at(i);
      while (packet.number > ranges.getLong(range)) {
        range -= 2;
      }
      if (!packet.resolved && packet.number >= ranges.getLong(range + 1)) {
        oldestSentAt = oldestSentAt < 0 ? packet.sentAt : oldestSentAt;
        largestSentAt = packet.number == largest ? packet.sentAt : largestSentAt;
        resolve(packet, true);
      }
    }
    if (largest > largestAcked) {
      largestAcked = largest;
      timeouts = 0;
      if (largestSentAt >= 0) {
        long awayNs = Math.max(0, arrival - largestSentAt);
        // Whatever it claims, the peer cannot have held the packet for longer than that.
        long peerDelayNs = Math.min(claimedDelayNs, awayNs);
        long sampleNs = Math.min(LONGEST_ROUND_TRIP_NS, awayNs - peerDelayNs);
        if (roundTrip.believes(sampleNs, largestSentAt, arrival)) {
          listener.onRoundTrip(largestSentAt, peerDelayNs, sampleNs);
        }
      }
    }
    if (timedOutNumber >= 0 && timedOutNumber <= largest) {
      // If it arrived after all, the timeout is too short for this peer, and must learn of that.
      oldestSentAt = isInRanges(timedOutNumber) ? timedOutSentAt : oldestSentAt;
      timedOutNumber = -1;
    }
    if (oldestSentAt >= 0) {
      roundTrip.onTurnaround(arrival - oldestSentAt);
    }
    dropResolved();
  }

  private boolean isInRanges(long number) {
    for (int i = 0; i < ranges.size(); i += 2) {
      if (number <= ranges.getLong(i) && number >= ranges.getLong(i + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Fills {@link #ranges} with pairs of top and bottom, from the highest down. */
  private void readRanges(BitReader in, long largest) {
    ranges.clear();
    long top = largest;
    while (true) {
      long bottom = top - in.readSmall(NumberWindow.SIZE);
      ranges.add(top);
      ranges.add(bottom);
      if (!in.readBit()) {
        return;
      }
      top = bottom - 2 - in.readSmall(NumberWindow.SIZE);
    }
  }

  /**
   * Gives up on packets that a later one has overtaken for too long, or that nothing has answered.
   */
  public void detectLosses(long now) {
    long timeout = roundTrip.timeout();
    timeout = Math.max(timeout, Math.min(MOST_BACKOFF, timeout << timeouts));
    detectLosses(now, timeout, Math.min(timeout, roundTrip.reorderTimeout()));
  }

  /**
   * The same on a stream, where a late packet is still on its way. Only one that was overtaken is
   * surely lost: a transport dropped it, or it went with an earlier stream.
   */
  public void detectLossesOnStream(long now) {
    detectLosses(now, STREAM_PATIENCE_NS, roundTrip.reorderTimeout());
  }

  /** Whether a packet has gone unanswered for longer than one resend by a stream explains. */
  public boolean isBackedUp(long now) {
    return size > 0 && now - at(0).sentAt > roundTrip.timeout() + roundTrip.minimum();
  }

  private void detectLosses(long now, long timeout, long overtaken) {
    boolean timedOut = false;
    for (int i = 0; i < size; i++) {
      SentPacket packet = at(i);
      if (now - packet.sentAt < (packet.number < largestAcked ? overtaken : timeout)) {
        break;
      }
      if (!packet.resolved) {
        timedOut |= packet.number > largestAcked;
        if (packet.number > largestAcked && timedOutNumber < 0) {
          timedOutNumber = packet.number;
          timedOutSentAt = packet.sentAt;
        }
        resolve(packet, false);
      }
    }
    if (timedOut) {
      timeouts = Math.min(timeouts + 1, 8);
    }
    dropResolved();
  }

  private void resolve(SentPacket packet, boolean arrived) {
    packet.resolved = true;
    bytesInFlight -= packet.bytes;
    listener.onFate(packet, arrived);
  }

  private void dropResolved() {
    while (size > 0 && at(0).resolved) {
      recycle(at(0));
      head = head + 1 & ring.length - 1;
      size--;
    }
  }

  private SentPacket at(int index) {
    return ring[head + index & ring.length - 1];
  }
}
