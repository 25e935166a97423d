package dev.ghostline.internal.link.recovery;

import dev.ghostline.internal.util.Nanos;

/** Estimates the round trip of a connection, and from it when a packet counts as lost. */
public final class RoundTrip {
  /** Ticks of up to this length get the full rate; a longer gap is taken for a stall. */
  public static final long LONGEST_TICK_NS = 2500 * Nanos.MILLISECOND;

  private static final long GRANULARITY = 2 * Nanos.MILLISECOND;

  /** Less than this below the minimum is noise: arrivals may be stamped 4 ms late. */
  private static final long LEAST_DROP_NS = 5 * Nanos.MILLISECOND;

  /** Less than this above the usual samples moves the mean too little to matter. */
  private static final long LEAST_SPIKE_NS = 100 * Nanos.MILLISECOND;

  private boolean measured;
  private boolean dropped;
  private long droppedAtNs;
  private boolean spiked;
  private long smoothed = 100 * Nanos.MILLISECOND;
  private long deviation = 25 * Nanos.MILLISECOND;
  private long latest = smoothed;
  private long jitter;
  private long meanFall;

  /** How long the peer sits on a packet before it answers: about one of its ticks. */
  private long ackWait = 50 * Nanos.MILLISECOND;

  private final WindowedMinimum ofPath = new WindowedMinimum(smoothed);
  private final WindowedMinimum ofConnection = new WindowedMinimum(smoothed);

  public long smoothed() {
    return smoothed;
  }

  /** The shortest round trip of the last ten to twenty seconds, since the path last changed. */
  public long minimum() {
    return ofPath.get();
  }

  /** The same whatever the path did. A peer can feign a new path, so games are given this one. */
  public long connectionMinimum() {
    return ofConnection.get();
  }

  public long jitter() {
    return jitter;
  }

  /** Half the jitter, measured so that a queue which builds does not count: it only rises. */
  public long meanFall() {
    return meanFall;
  }

  public long ackWait() {
    return ackWait;
  }

  /**
   * Whether to believe a sample. While a machine sleeps its clock may stand, and then the packets
   * in flight seem too quick to it, and one seems too slow to its peer. So a sudden drop counts
   * once a packet sent after it confirms it, and a sudden rise once the next sample does.
   */
  boolean believes(long sampleNs, long sentAtNs, long nowNs) {
    boolean drops = measured && sampleNs < minimum() - Math.max(LEAST_DROP_NS, deviation / 2);
    boolean spikes = measured && sampleNs > smoothed + 4 * deviation + LEAST_SPIKE_NS;
    if (drops && !dropped) {
      dropped = true;
      droppedAtNs = nowNs;
      return false;
    }
    if (dropped && sentAtNs >= droppedAtNs) {
      dropped = false;
    }
    boolean doubted = (drops && dropped) || (spikes && !spiked);
    spiked = spikes;
    return !doubted;
  }

  public void onSample(long sample, long now) {
    if (!measured) {
      measured = true;
      smoothed = sample;
      latest = sample;
      deviation = sample / 4;
      ofPath.restart(sample, now);
      ofConnection.restart(sample, now);
    }
    deviation += (Math.abs(sample - smoothed) - deviation) / 4;
    smoothed += (sample - smoothed) / 8;
    jitter += (Math.abs(sample - latest) - jitter) / 16;
    meanFall += (Math.max(0, latest - sample) - meanFall) / 16;
    latest = sample;
    ofPath.add(sample, now);
    ofConnection.add(sample, now);
  }

  /** Forgets the old minimum, because the path has changed. */
  public void restartMinimum(long sample, long now) {
    ofPath.restart(sample, now);
  }

  /** Takes the time from sending a packet to its acknowledgement, the peer's wait included. */
  void onTurnaround(long turnaround) {
    long wait = Math.min(LONGEST_TICK_NS, Math.max(0, turnaround - latest));
    ackWait += (wait - ackWait) / (wait > ackWait ? 2 : 16);
  }

  /** How long a packet may stay unanswered. */
  public long timeout() {
    return Math.max(smoothed, latest) + 4 * deviation + 2 * ackWait + 5 * GRANULARITY;
  }

  /** The same for one that a later packet has overtaken. */
  long reorderTimeout() {
    return Math.max(smoothed, latest) * 9 / 8 + 3 * deviation + ackWait + GRANULARITY;
  }
}
