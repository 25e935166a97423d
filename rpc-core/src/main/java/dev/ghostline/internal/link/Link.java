package dev.ghostline.internal.link;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.congestion.CongestionControl;
import dev.ghostline.internal.link.lane.DropListener;
import dev.ghostline.internal.link.lane.ReliableLanes;
import dev.ghostline.internal.link.lane.UnreliableLane;
import dev.ghostline.internal.link.packet.CounterReader;
import dev.ghostline.internal.link.packet.CounterWriter;
import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.link.packet.NumberWindow;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.link.recovery.AckTracker;
import dev.ghostline.internal.link.recovery.RoundTrip;
import dev.ghostline.internal.link.recovery.SentLog;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reliability and pacing for one connection. Packets and the time go in; packets and fates come
 * out.
 */
public final class Link {
  /** Hears whether each packet that carried state arrived. */
  public interface StateListener {
    void onStateFate(SentPacket packet, boolean arrived);
  }

  private static final long BURST_AFTER_STALL = 100 * Nanos.MILLISECOND;
  private static final long SHORTEST_BURST = 20 * Nanos.MILLISECOND;
  private static final int LEAST_WINDOW = 2400;

  private final Port port;
  private final Session session;
  private final boolean isServer;
  private final long maxBytesPerSecond;
  private final ReliableLanes lanes;
  private final UnreliableLane unreliable;
  private final AckTracker acks = new AckTracker();
  private final RoundTrip roundTrip = new RoundTrip();
  private final SentLog sentLog = new SentLog(new Fates(), roundTrip);
  private final CounterWriter timeWriter = new CounterWriter(Wire.TIME_BITS);

  /** It reaches as far back as the session opens packets, so it always knows the time. */
  private final CounterReader timeReader = new CounterReader(Wire.TIME_BITS, NumberWindow.SIZE);

  private final TickReport serverTick = new TickReport();
  private CongestionControl congestion;
  private @Nullable StateListener stateListener;
  private @Nullable IncomingPacket reading;

  /** The time of the packet being read, or of the tick being sent. */
  private long now;

  private long tickAtNs;
  private long tickIntervalNs;
  private long askedAt = Nanos.LONG_AGO;
  private long peerAskedAt = Nanos.LONG_AGO;
  private long peerAskingGapNs;
  private long shrunkAt;

  /**
   * Bytes that pacing allows now. One packet may overdraw it, so that the largest always gets out.
   */
  private double allowance = LEAST_WINDOW;

  /** Whether the peer's newest datagram said that its game is not ticking. */
  private boolean peerStalled;

  /** When the peer's game last sent, and whether that was since this side's previous tick. */
  private long peerTickedAtNs;

  private boolean peerHasTicked;

  /** Whether this tick's data would only fill the queue of a peer that is not reading. */
  private boolean holdsBack;

  private double loss;
  private long bytesSent;
  private long bytesReceived;

  public Link(
      Port port, Session session, boolean isServer, long maxBytesPerSecond, DropListener drops) {
    this.port = port;
    this.session = session;
    this.isServer = isServer;
    this.maxBytesPerSecond = maxBytesPerSecond;
    lanes = new ReliableLanes(port.backlog, drops);
    unreliable = new UnreliableLane(drops);
    tickAtNs = port.now();
    congestion = new CongestionControl(roundTrip, (double) maxBytesPerSecond, tickAtNs);
  }

  public Session session() {
    return session;
  }

  public ReliableLanes lanes() {
    return lanes;
  }

  public UnreliableLane unreliable() {
    return unreliable;
  }

  public RoundTrip roundTrip() {
    return roundTrip;
  }

  public void setStateListener(@Nullable StateListener listener) {
    stateListener = listener;
  }

  public ConnectionStats stats() {
    return new ConnectionStats(
        Duration.ofNanos(roundTrip.smoothed()),
        Duration.ofNanos(roundTrip.connectionMinimum()),
        Duration.ofNanos(roundTrip.jitter()),
        loss,
        lanes.backlog(),
        (long) congestion.bytesPerSecond(),
        bytesSent,
        bytesReceived,
        RoutedAddress.plain(session.peer()) instanceof PeerAddress peer
            ? peer.path()
            : NetPath.DIRECT);
  }

  /** Notes an authentic datagram, and whether it is the heartbeat of a stalled game. */
  public void onDatagram(int bytes, boolean stalled) {
    bytesReceived += bytes;
    if (session.lastOpenedIsNewest()) {
      peerStalled = stalled;
    }
  }

  /**
   * Reads a TRAFFIC packet. Call {@link #finishReading} when the layers above have had their part.
   */
  public void read(BitReader in, long arrival, IncomingPacket packet) {
    now = arrival;
    peerTickedAtNs = arrival;
    peerHasTicked = true;
    reading = packet;
    packet.reset(session.lastOpened(), arrival);
    if (!isServer) {
      packet.serverMicros = timeReader.read(in, packet.number);
      serverTick.read(in, packet.number);
    }
    if (in.readBit()) {
      sentLog.readAck(in, packet.number, session.numbersUsed(), arrival);
    }
    if (in.readBit()) {
      lanes.onCredit(in.readCounter());
      packet.wantsAck = true;
    }
    int sections = 0;
    for (int section; (section = in.readInt(Wire.SECTION_BITS)) != Wire.END; ) {
      MalformedException.check(++sections <= Wire.MOST_SECTIONS, "a packet has too many sections");
      packet.wantsAck = true;
      switch (section) {
        case Wire.STREAM -> lanes.readChunk(in, packet);
        case Wire.UNRELIABLE -> packet.unreliable.take(in, in.readInt(Wire.SECTION_LENGTH_BITS));
        case Wire.STATE -> {
          MalformedException.check(!isServer, "a client sent state");
          packet.state.take(in, in.readInt(Wire.SECTION_LENGTH_BITS));
        }
        default ->
            MalformedException.check(section == Wire.PING, "a section is of an unknown kind");
      }
    }
  }

  public void finishReading(IncomingPacket packet) {
    if (!packet.spoiled) {
      acks.accept(packet.number, packet.arrival, packet.wantsAck);
      if (packet.wantsAck && packet.arrival > peerAskedAt) {
        peerAskingGapNs = packet.arrival - peerAskedAt;
        peerAskedAt = packet.arrival;
      }
    }
  }

  /** Starts a tick's sending: finds the losses, and adds the time that has passed to the budget. */
  public void beginTick(long tickTime) {
    now = tickTime;
    // A game that always ticks slowly needs all of its interval; one long gap is only a stall.
    long usualNs =
        Math.min(RoundTrip.LONGEST_TICK_NS, Math.max(BURST_AFTER_STALL, 2 * tickIntervalNs));
    tickIntervalNs = Math.min(usualNs, Math.max(0, now - tickAtNs));
    if (isServer) {
      serverTick.onTick(Math.max(0, now - tickAtNs));
    }
    tickAtNs = now;
    // A peer that ticks slowly sends heartbeats between all its ticks, and still reads in each.
    holdsBack = peerStalled && !peerHasTicked;
    peerHasTicked = false;
    // It cannot answer while it is stalled, so that time is no sign of loss.
    sentLog.detectLosses(peerStalled ? peerTickedAtNs : now);
    congestion.onTick(now);
    double rate = congestion.bytesPerSecond();
    double burst =
        Math.max(LEAST_WINDOW, rate * Nanos.toSeconds(Math.max(SHORTEST_BURST, tickIntervalNs)));
    allowance =
        Math.min(Math.max(allowance, burst), allowance + rate * Nanos.toSeconds(tickIntervalNs));
    if (now - shrunkAt > Nanos.SECOND) {
      shrunkAt = now;
      lanes.shrink();
      unreliable.shrink();
      sentLog.shrink();
    }
  }

  /** How many bytes of data may go out now. */
  public int budget() {
    double window = Math.max(LEAST_WINDOW, congestion.window(tickIntervalNs));
    return holdsBack ? 0 : (int) Math.min(allowance, window - (double) sentLog.bytesInFlight());
  }

  /** Lets flow control pass what has been written to the lanes. */
  public void admit() {
    lanes.admit();
  }

  /** The number of the oldest packet whose fate is not known yet, or -1. */
  public long oldestInFlight() {
    return sentLog.oldestInFlight();
  }

  /** Whether a packet should go out even if there is no data. */
  public boolean owesAnswer() {
    return acks.isDue(now) || lanes.owesCredit();
  }

  /** Whether that answer must go now, and cannot wait for a packet that is planned. */
  public boolean owesUrgentAnswer() {
    return acks.isUrgent() || lanes.owesCredit();
  }

  /** On a client, the time between the server's ticks, up to about 0.1 s; 0 until it has heard. */
  public long serverTickNs() {
    return serverTick.intervalNs();
  }

  /**
   * Whether no packet has asked for an acknowledgement for that long. Where the peer sends less
   * often than that, a ping goes early to share an acknowledgement's packet, which also keeps it in
   * step with the peer.
   */
  public boolean isPingDue(long intervalNs) {
    boolean early = owesAnswer() && peerAskingGapNs >= intervalNs;
    return now - askedAt >= (early ? intervalNs / 2 : intervalNs);
  }

  /** Writes the head of a TRAFFIC packet. Its sections follow, and then {@link #finishPacket}. */
  public SentPacket beginPacket(BitWriter out) {
    SentPacket record = sentLog.take();
    record.number = session.takeNumber();
    record.sentAt = port.now();
    Session.begin(out, Wire.TRAFFIC);
    if (isServer) {
      timeWriter.write(out, record.number, record.sentMicros());
      serverTick.write(out, record.number);
    }
    out.writeBit(acks.hasNews());
    if (acks.hasNews()) {
      acks.write(out, record);
    }
    out.writeBit(lanes.owesCredit());
    if (lanes.owesCredit()) {
      record.credit = lanes.announceCredit();
      out.writeVar(record.credit);
    }
    return record;
  }

  public void finishPacket(BitWriter out, SentPacket record, boolean hasSections) {
    finish(out, record, hasSections, hasSections);
  }

  /** The same for a packet that carries no data, and goes out whatever the budget. */
  public void finishAnswer(BitWriter out, SentPacket record, boolean ping) {
    finish(out, record, ping, false);
  }

  private void finish(BitWriter out, SentPacket record, boolean hasSections, boolean paced) {
    out.write(Wire.END, Wire.SECTION_BITS);
    port.send(session, record.number, out, session.peer());
    int bytes = out.byteLength() + session.tagBytes();
    bytesSent += bytes;
    record.bytes = bytes + Wire.IP_OVERHEAD;
    // Acknowledgements and pings must not run up a debt that starves the data.
    allowance =
        paced
            ? allowance - record.bytes
            : Math.max(Math.min(allowance, 0), allowance - record.bytes);
    boolean wantsAck = hasSections || record.credit != 0;
    if (wantsAck) {
      askedAt = now;
    }
    congestion.onSent(record);
    sentLog.add(record, wantsAck);
  }

  /** Starts over with what it knows of the path, because the peer is on another network now. */
  public void onNewPath(long roundTripSample) {
    roundTrip.restartMinimum(roundTripSample, port.now());
    congestion = new CongestionControl(roundTrip, (double) maxBytesPerSecond, port.now());
  }

  /**
   * Frees the backlog, and counts its calls as dropped. The link must not read or send afterwards.
   */
  public void discard() {
    lanes.discard();
    stateListener = null;
  }

  public boolean isDiscarded() {
    return lanes.isDiscarded();
  }

  private final class Fates implements SentLog.Listener {
    @Override
    public void onFate(SentPacket packet, boolean arrived) {
      if (arrived) {
        acks.onArrived(packet);
        timeWriter.onArrived(packet.number, packet.sentMicros());
        serverTick.onArrived(packet.number);
      }
      lanes.onFate(packet, arrived);
      if (stateListener != null && !packet.stateNotes.isEmpty()) {
        stateListener.onStateFate(packet, arrived);
      }
      loss += ((arrived ? 0 : 1) - loss) / 128;
      congestion.onFate(packet, arrived, now);
    }

    @Override
    public void onRoundTrip(long sentAt, long peerDelay, long sample) {
      roundTrip.onSample(sample, now);
      congestion.onRoundTrip(sentAt, sample, now);
      IncomingPacket packet = requireNonNull(reading);
      packet.echoSentAt = sentAt;
      packet.echoDelay = peerDelay;
    }
  }
}
