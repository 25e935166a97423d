package dev.ghostline.internal.link.congestion;

import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.recovery.RoundTrip;
import dev.ghostline.internal.util.Nanos;

/**
 * Finds the rate at which a connection may send. A game cares for delay first, so the signal is a
 * queue that builds, not a lost packet: radio links lose packets at any rate. Loss counts only when
 * {@link LossJudge} blames it on the rate, and lasting delay only while {@link DelayJudge} does.
 *
 * <p>The rate probes, and so overshoots. The window bounds the harm: it holds what the path has
 * been seen to carry in one round trip, and a fixed time more, which is thus the longest queue.
 */
public final class CongestionControl {
  /** What a path is taken to carry until it shows otherwise: 192 kbit/s. */
  private static final double ASSUMED_RATE = 24_000;

  /** 48 kbit/s, below which a game is unplayable whatever the queue. */
  private static final double LEAST_RATE = 6_000;

  /** The fastest growth in a round trip; between TCP's slow start of 2 and BBR's 2.89. */
  private static final double MOST_GAIN = 2.5;

  /** The growth in a round near the known capacity, so that a probe queues a few milliseconds. */
  private static final double CAREFUL_GAIN = 1.05;

  /** The share of the known capacity that leaves room for error in measuring it. */
  private static final double SAFE_SHARE = 0.9;

  /** Delivery this far over the known capacity is no error of measuring: the line has widened. */
  private static final double WIDENED = 1.4;

  /** A cut for delay keeps a share between these, such that the queue drains in half a second. */
  private static final double SHALLOWEST_CUT = 0.95;

  private static final double DEEPEST_CUT = 0.5;
  private static final double DRAIN_SECONDS = 0.5;

  /**
   * How long the rate stays down after a cut, in wait for an empty queue: about that half second.
   */
  private static final int MOST_DRAIN_ROUNDS = 6;

  /**
   * A cut for loss keeps this share of what arrived. Mild, since the loss may be the line's own.
   */
  private static final double LOSS_CUT = 0.85;

  /** What the window holds beyond a round trip, and so the longest queue. */
  private static final long HEADROOM = 90 * Nanos.MILLISECOND;

  /** Delay above the minimum that counts as a queue: about one full packet at 256 kbit/s. */
  private static final long QUEUE_TARGET = 35 * Nanos.MILLISECOND;

  /** A queue must last this long, since one tick's burst makes a shorter one. */
  private static final long QUEUE_PATIENCE = 30 * Nanos.MILLISECOND;

  /** A round is a round trip, but on a short path long enough to hold several ticks. */
  private static final long SHORTEST_ROUND = 100 * Nanos.MILLISECOND;

  private final RoundTrip roundTrip;
  private final LossJudge losses = new LossJudge();
  private final DelayJudge delays = new DelayJudge();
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
  private int drainRounds;
  private double carriedBeforeTrial;

  /**
   * What the path carried in the last round without delay, and the rate before a trial of delay.
   */
  private double carriedWhenClear = ASSUMED_RATE;

  private double rateBeforeDelayTrial;
  private long queueBeforeDelayTrial;

  public CongestionControl(RoundTrip roundTrip, double ceiling, long now) {
    this.roundTrip = roundTrip;
    this.ceiling = ceiling;
    startedAt = now;
    setRate(probingRate());
  }

  public double bytesPerSecond() {
    return rate;
  }

  /** The most bytes in flight. It stops the flow within one round trip if the path stops. */
  public double window(long tickInterval) {
    long headroom = Math.max(HEADROOM, roundTrip.ackWait() + tickInterval);
    return carried * Nanos.toSeconds(roundTrip.minimum() + headroom + jitterMargin());
  }

  public void onSent(SentPacket packet) {
    packet.resolvedBefore = throughput.total();
    packet.arrivedBefore = delivery.total();
  }

  public void onRoundTrip(long sentAt, long sample, long now) {
    long queue = sample - roundTrip.minimum();
    roundLeastQueue = Math.min(roundLeastQueue, queue);
    if (delays.isOnTrial()) {
      if (delays.onSample(sentAt, sample)) {
        endDelayTrial(now);
      }
      return;
    }
    if (queue < queueThreshold()) {
      queuedSamples = 0;
      return;
    }
    if (queuedSamples++ == 0) {
      queuedSince = now;
    }
    if (queuedSamples >= 3
        && now - queuedSince >= QUEUE_PATIENCE
        && sentAt > cutAt + QUEUE_PATIENCE) {
      cutForQueue(queue, now);
    }
  }

  private void beginDelayTrial(long queue) {
    rateBeforeDelayTrial = rate;
    queueBeforeDelayTrial = queue;
    setRate(Math.min(rate, delivery.rate() / 2));
  }

  private void endDelayTrial(long now) {
    cutAt = now;
    queuedSamples = 0;
    drainRounds = 0;
    roundStart = now;
    roundLeastQueue = Long.MAX_VALUE;
    if (delays.roundTripNs() - roundTrip.minimum() < queueBeforeDelayTrial / 2) {
      setRate(rateBeforeDelayTrial);
      return;
    }
    // Slowing down drained little, so the route got longer, and the cuts were for nothing.
    roundTrip.restartMinimum(delays.roundTripNs(), now);
    carried = Math.max(carried, carriedWhenClear);
    capacity = carried;
    setRate(SAFE_SHARE * capacity);
  }

  private void cutForQueue(long queue, long now) {
    cutAt = now;
    // While its queue is not empty the path delivers all that it can, so cuts do not compound.
    settleAt(
        throughput.rate(),
        Math.max(DEEPEST_CUT, SHALLOWEST_CUT - Nanos.toSeconds(queue) / DRAIN_SECONDS));
    drainRounds = MOST_DRAIN_ROUNDS;
  }

  private void settleAt(double found, double share) {
    capacity = Math.max(LEAST_RATE, found);
    carried = capacity;
    setRate(Math.min(rate, share * capacity));
  }

  public void onFate(SentPacket packet, boolean arrived, long now) {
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
      if (drainRounds > 0 && capacity > 0 && queuedSamples > 0) {
        // The round before the cut may have begun idle. One that ends in the queue is a truer
        // measure.
        capacity = Math.max(capacity, throughput.rate());
      }
      if (capacity == 0 && !delays.isOnTrial()) {
        setRate(probingRate());
      }
    }
    switch (verdict) {
      case SLOW_DOWN -> {
        carriedBeforeTrial = carried;
        settleAt(delivery.rate(), LOSS_CUT);
      }
      case LINE_IS_LOSSY -> {
        carried = Math.max(carried, carriedBeforeTrial);
        capacity = 0;
      }
      case NONE -> {}
    }
  }

  /** Once a round, speeds up if the path has not objected. */
  public void onTick(long now) {
    if (delays.isOnTrial()
        || roundLeastQueue == Long.MAX_VALUE
        || now - roundStart < Math.max(roundTrip.smoothed(), SHORTEST_ROUND)) {
      return;
    }
    boolean clear = roundLeastQueue < queueThreshold() * 2 / 3;
    if (clear) {
      delays.onClearRound();
      carriedWhenClear = carried;
    } else if (capacity > 0 && delays.onDelayedRound(roundLeastQueue, now)) {
      beginDelayTrial(roundLeastQueue);
    }
    if (drainRounds > 0) {
      // An empty queue now and then keeps the minimum round trip true.
      drainRounds = roundLeastQueue < queueThreshold() / 3 ? 0 : drainRounds - 1;
    } else if (capacity > 0 && clear && !losses.isOnTrial()) {
      setRate(Math.min(fasterRate(), probingRate()));
      if (delivery.rate() > WIDENED * capacity) {
        // Like a new path. A game that sends little could never show that it carries that much.
        carried = Math.max(carried, ASSUMED_RATE);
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
    double safe = SAFE_SHARE * capacity;
    return rate < safe ? Math.min(rate * 2, safe) : rate * CAREFUL_GAIN;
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
