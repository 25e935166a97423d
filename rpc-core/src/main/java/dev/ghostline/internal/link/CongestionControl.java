package dev.ghostline.internal.link;

import dev.ghostline.internal.bits.Nanos;

/**
 * Finds the rate at which a connection may send. A game cares for delay first, so the signal is a
 * queue that builds, not a lost packet: radio links lose packets at any rate. Loss counts only when
 * it is heavy and slowing down turns out to cure it.
 */
final class CongestionControl {
  private static final double INITIAL_RATE = 40_000;
  private static final double LEAST_RATE = 6_000;
  private static final long QUEUE_TARGET = 35 * Nanos.MILLISECOND;
  private static final long QUEUE_PATIENCE = 30 * Nanos.MILLISECOND;
  private static final long CRUISING_ROUND = 100 * Nanos.MILLISECOND;
  private static final long THROUGHPUT_WINDOW = 200 * Nanos.MILLISECOND;
  private static final double HARMLESS_LOSS = 0.10;
  private static final double MOST_TOLERATED_LOSS = 0.5;
  private static final int LOSS_SAMPLE_PACKETS = 64;

  private final RoundTrip roundTrip;
  private final double ceiling;
  private double rate;

  /** What the path carried when it last pushed back; 0 until it has. */
  private double capacity;

  private long roundStart;
  private long roundAcked;
  private long roundLeastQueue = Long.MAX_VALUE;
  private boolean roundLimited;

  private long windowStart;
  private long windowAcked;
  private long previousWindowStart;
  private long previousWindowAcked;

  private long queuedSince;
  private int queuedSamples;
  private long cutAt = Nanos.LONG_AGO;
  private int cutsInARow;
  private long queueAtFirstCut;
  private double rateAtFirstCut;
  private int drainRounds;

  private int samplePackets;
  private int sampleLost;
  private double toleratedLoss = HARMLESS_LOSS;
  private double rateBeforeLossCut;
  private long lossCutAt = Nanos.LONG_AGO;

  CongestionControl(RoundTrip roundTrip, double ceiling, long now) {
    this.roundTrip = roundTrip;
    this.ceiling = ceiling;
    roundStart = now;
    windowStart = now;
    previousWindowStart = now;
    setRate(INITIAL_RATE);
  }

  double bytesPerSecond() {
    return rate;
  }

  /** The most bytes in flight. It stops the flow within one round trip if the path stops. */
  double window(long tickInterval) {
    return rate
        * Nanos.toSeconds(
            roundTrip.minimum() + roundTrip.ackWait() + tickInterval + 2 * queueThreshold());
  }

  /** Notes that there was more to send than the rate allowed. */
  void onLimited() {
    roundLimited = true;
  }

  void onRoundTrip(long sentAt, long sample, long now) {
    long queue = sample - roundTrip.minimum();
    roundLeastQueue = Math.min(roundLeastQueue, queue);
    if (queue < queueThreshold()) {
      queuedSamples = 0;
      cutsInARow = 0;
      return;
    }
    if (queuedSamples++ == 0) {
      queuedSince = now;
    }
    if (queuedSamples >= 3
        && now - queuedSince >= QUEUE_PATIENCE
        && sentAt > cutAt + QUEUE_PATIENCE) {
      cutForQueue(queue, sample, now);
    }
  }

  private void cutForQueue(long queue, long sample, long now) {
    cutAt = now;
    if (cutsInARow++ == 0) {
      queueAtFirstCut = queue;
      rateAtFirstCut = rate;
    }
    if (cutsInARow > 4 && queue > queueAtFirstCut * 3 / 4 && throughput(now) < rateAtFirstCut / 2) {
      // Slowing down drained nothing, so the delay is not ours: the route got longer.
      roundTrip.restartMinimum(sample, now);
      cutsInARow = 0;
      capacity = rateAtFirstCut;
      return;
    }
    // While its queue is not empty the path delivers all that it can, so repeated cuts do not
    // compound.
    capacity = Math.min(rate * 1.5, throughput(now));
    setRate(Math.min(rate, capacity * Math.max(0.5, 0.95 - 2 * Nanos.toSeconds(queue))));
    drainRounds = 6;
  }

  void onFate(SentPacket packet, boolean arrived, long now) {
    if (arrived) {
      roundAcked += packet.bytes;
      windowAcked += packet.bytes;
    }
    if (packet.sentAt > lossCutAt) {
      sampleLost += arrived ? 0 : 1;
      if (++samplePackets == LOSS_SAMPLE_PACKETS) {
        judgeLoss((double) sampleLost / samplePackets, now);
        samplePackets = 0;
        sampleLost = 0;
      }
    }
  }

  private void judgeLoss(double loss, long now) {
    double before = rateBeforeLossCut;
    rateBeforeLossCut = 0;
    if (loss <= toleratedLoss) {
      toleratedLoss +=
          (Math.min(MOST_TOLERATED_LOSS, HARMLESS_LOSS + 1.25 * loss) - toleratedLoss) / 4;
    } else if (before > 0 && loss < MOST_TOLERATED_LOSS) {
      // The cut did not cure it, so the line loses this much at any rate.
      toleratedLoss = Math.min(MOST_TOLERATED_LOSS, HARMLESS_LOSS + 1.25 * loss);
      capacity = 0;
      setRate(before);
    } else {
      rateBeforeLossCut = rate;
      lossCutAt = now;
      capacity = Math.max(LEAST_RATE, Math.min(rate * (1 - loss), 1.25 * throughput(now)));
      setRate(0.85 * capacity);
    }
  }

  /** Once a round, speeds up if the sender could use it and the path has not objected. */
  void onTick(long now) {
    if (now - windowStart >= THROUGHPUT_WINDOW) {
      previousWindowStart = windowStart;
      previousWindowAcked = windowAcked;
      windowStart = now;
      windowAcked = 0;
    }
    long elapsed = now - roundStart;
    if (elapsed < Math.max(roundTrip.smoothed(), capacity == 0 ? Nanos.MILLISECOND : CRUISING_ROUND)
        || roundLeastQueue == Long.MAX_VALUE) {
      return;
    }
    boolean wanted = roundLimited || (double) roundAcked > rate * Nanos.toSeconds(elapsed) / 3;
    if (drainRounds > 0) {
      // An empty queue now and then keeps the minimum round trip true.
      drainRounds = roundLeastQueue < queueThreshold() / 3 ? 0 : drainRounds - 1;
    } else if (wanted
        && roundAcked > 0
        && roundLeastQueue < queueThreshold() * 2 / 3
        && rateBeforeLossCut == 0) {
      setRate(fasterRate());
    }
    roundStart = now;
    roundAcked = 0;
    roundLimited = false;
    roundLeastQueue = Long.MAX_VALUE;
  }

  /**
   * Doubles until the path first pushes back; after that it is careful near what the path carried.
   */
  private double fasterRate() {
    if (capacity == 0) {
      return rate * 2;
    }
    if (rate < 0.9 * capacity) {
      return Math.min(rate * 2, 0.9 * capacity);
    }
    return rate * (rate < 1.6 * capacity ? 1.04 : 1.25);
  }

  private double throughput(long now) {
    return (double) (previousWindowAcked + windowAcked)
        / Nanos.toSeconds(Math.max(Nanos.MILLISECOND, now - previousWindowStart));
  }

  /** Jitter alone must not look like a queue. */
  private long queueThreshold() {
    return QUEUE_TARGET + roundTrip.jitter() * 5 / 2;
  }

  private void setRate(double bytesPerSecond) {
    rate = Math.min(ceiling, Math.max(LEAST_RATE, bytesPerSecond));
  }
}
