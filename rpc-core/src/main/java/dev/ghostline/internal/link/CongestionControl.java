package dev.ghostline.internal.link;

import dev.ghostline.internal.bits.Nanos;

/**
 * Finds the rate at which a connection may send. A game cares for delay first, so the signal is a
 * queue that builds, not a lost packet: radio links lose packets at any rate. Loss counts only when
 * {@link LossJudge} blames it on the rate.
 *
 * <p>The rate probes, and so overshoots. The window bounds the harm: it holds what the path has
 * been seen to carry in one round trip, and a fixed time more, which is thus the longest queue.
 */
final class CongestionControl {
  /** What a path is taken to carry until it shows otherwise: 192 kbit/s. */
  private static final double ASSUMED_RATE = 24_000;

  private static final double LEAST_RATE = 6_000;
  private static final double MOST_GAIN = 2.5;
  private static final long HEADROOM = 90 * Nanos.MILLISECOND;
  private static final long QUEUE_TARGET = 35 * Nanos.MILLISECOND;
  private static final long QUEUE_PATIENCE = 30 * Nanos.MILLISECOND;
  private static final long SHORTEST_ROUND = 100 * Nanos.MILLISECOND;

  private final RoundTrip roundTrip;
  private final LossJudge losses = new LossJudge();
  private final RateMeter delivery = new RateMeter();

  /** Counts lost packets too: one that the line lost at random has had its share of the line. */
  private final RateMeter throughput = new RateMeter();

  private final double ceiling;
  private final long startedAt;
  private double rate;

  /** The most that the path has carried since it last pushed back. */
  private double carried = ASSUMED_RATE;

  /** What it carried when it pushed back; 0 until it has. */
  private double capacity;

  private long roundStart;
  private long roundLeastQueue = Long.MAX_VALUE;
  private long queuedSince;
  private int queuedSamples;
  private long cutAt = Nanos.LONG_AGO;
  private int cutsInARow;
  private long queueAtFirstCut;
  private double carriedAtFirstCut;
  private int drainRounds;
  private double carriedBeforeTrial;

  CongestionControl(RoundTrip roundTrip, double ceiling, long now) {
    this.roundTrip = roundTrip;
    this.ceiling = ceiling;
    startedAt = now;
    setRate(probingRate());
  }

  double bytesPerSecond() {
    return rate;
  }

  /** The most bytes in flight. It stops the flow within one round trip if the path stops. */
  double window(long tickInterval) {
    long headroom = Math.max(HEADROOM, roundTrip.ackWait() + tickInterval);
    return carried * Nanos.toSeconds(roundTrip.minimum() + headroom + jitterMargin());
  }

  void onSent(SentPacket packet) {
    packet.resolvedBefore = throughput.total();
    packet.arrivedBefore = delivery.total();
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
      carriedAtFirstCut = carried;
    }
    if (cutsInARow > 4
        && queue > queueAtFirstCut * 3 / 4
        && throughput.rate() < carriedAtFirstCut / 2) {
      // Slowing down drained nothing, so the delay is not ours: the route got longer.
      roundTrip.restartMinimum(sample, now);
      cutsInARow = 0;
      capacity = carriedAtFirstCut;
      return;
    }
    // While its queue is not empty the path delivers all that it can, so cuts do not compound.
    settleAt(throughput.rate(), Math.max(0.5, 0.95 - 2 * Nanos.toSeconds(queue)));
    drainRounds = 6;
  }

  private void settleAt(double found, double share) {
    capacity = Math.max(LEAST_RATE, found);
    carried = capacity;
    setRate(Math.min(rate, share * capacity));
  }

  void onFate(SentPacket packet, boolean arrived, long now) {
    if (packet.sentAt < startedAt) {
      return;
    }
    LossJudge.Verdict verdict = losses.onFate(packet.sentAt, arrived, now, roundTrip.timeout());
    if (arrived || !losses.isOutage()) {
      throughput.add(packet.bytes);
    }
    if (arrived) {
      delivery.add(packet.bytes);
      delivery.measure(packet.arrivedBefore, packet.sentAt, now);
      throughput.measure(packet.resolvedBefore, packet.sentAt, now);
      carried = Math.max(carried, throughput.rate());
      if (capacity == 0) {
        setRate(probingRate());
      }
    }
    switch (verdict) {
      case SLOW_DOWN -> {
        carriedBeforeTrial = carried;
        settleAt(delivery.rate(), 0.85);
      }
      case LINE_IS_LOSSY -> {
        carried = Math.max(carried, carriedBeforeTrial);
        capacity = 0;
      }
      case NONE -> {}
    }
  }

  /** Once a round, speeds up if the path has not objected. */
  void onTick(long now) {
    if (capacity == 0
        || roundLeastQueue == Long.MAX_VALUE
        || now - roundStart < Math.max(roundTrip.smoothed(), SHORTEST_ROUND)) {
      return;
    }
    if (drainRounds > 0) {
      // An empty queue now and then keeps the minimum round trip true.
      drainRounds = roundLeastQueue < queueThreshold() / 3 ? 0 : drainRounds - 1;
    } else if (roundLeastQueue < queueThreshold() * 2 / 3 && !losses.isOnTrial()) {
      setRate(Math.min(fasterRate(), probingRate()));
      if (delivery.rate() > 1.4 * capacity) {
        capacity = 0;
      }
    }
    roundStart = now;
    roundLeastQueue = Long.MAX_VALUE;
  }

  /** Spreads a window over a round trip: any faster, and on a long path all of it would queue. */
  private double probingRate() {
    double gain = 1 + (double) (HEADROOM + jitterMargin()) / (double) (roundTrip.minimum() + 1);
    return carried * Math.min(MOST_GAIN, gain);
  }

  /** Quick up to what the path carried, and careful from there. */
  private double fasterRate() {
    return rate < 0.9 * capacity ? Math.min(rate * 2, 0.9 * capacity) : rate * 1.05;
  }

  private long queueThreshold() {
    return QUEUE_TARGET + jitterMargin();
  }

  /** Jitter alone must not look like a queue. */
  private long jitterMargin() {
    return 5 * roundTrip.meanFall();
  }

  private void setRate(double bytesPerSecond) {
    rate = Math.min(ceiling, Math.max(LEAST_RATE, bytesPerSecond));
  }
}
