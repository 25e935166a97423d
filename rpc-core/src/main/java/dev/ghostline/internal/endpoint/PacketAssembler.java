package dev.ghostline.internal.endpoint;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Link;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.state.send.ViewerSender;
import dev.ghostline.net.Transport;

/** Packs a tick's traffic for one connection into as few packets as its budget allows. */
public final class PacketAssembler {
  private static final int MAIN = 0;
  private static final int UNRELIABLE = 1;
  private static final int STATE = 2;
  private static final int EXTRA = 3;
  private static final int SOURCES = 4;

  /**
   * Under congestion, how many packets each source may be crowded out of before it goes first in
   * one.
   */
  private static final int[] PATIENCE = {1, 2, 2, 6};

  /** Lanes are cut to the budget, but not so fine that headers take over. */
  private static final int LEAST_PACKET_BYTES = 300;

  /** Four packets, which hold up what follows them for 40 ms on a line of 1 Mbit/s. */
  private static final int SHORT_BURST_BYTES = 4 * Transport.MAX_DATAGRAM;

  private static final int SECTION_HEAD_BITS = Wire.SECTION_BITS + Wire.SECTION_LENGTH_BITS;

  /** How one connection's sources have fared lately. */
  static final class Turns {
    private final int[] crowdedOut = new int[SOURCES];
    private boolean congested;
  }

  private final BitWriter packet = new BitWriter(2 * Transport.MAX_DATAGRAM);
  private final BitWriter section = new BitWriter(2 * Transport.MAX_DATAGRAM);
  private long mainEnd;

  public void send(Connection connection, long now) {
    send(connection, now, false);
  }

  /** With {@code answersWait}, acknowledgements and pings go only along with data, if they can. */
  public void send(Connection connection, long now, boolean answersWait) {
    Link link = connection.link;
    ViewerSender sender = connection.sender();
    link.beginTick(now);
    if (sender != null) {
      sender.plan(link.budget());
    }
    if (link.isDiscarded()) {
      return;
    }
    link.admit();
    if (!connection.turns.congested
        && link.lanes().main().unsent() > Math.min(link.budget(), SHORT_BURST_BYTES)) {
      // The state should neither lose a tick to the main lane, nor queue behind it on the line.
      connection.turns.congested = true;
      connection.turns.crowdedOut[STATE] = PATIENCE[STATE];
    }
    while (link.budget() > 0
        && hasData(connection)
        && sendPacket(connection)
        && !link.isDiscarded()) {
      link.admit();
    }
    if (link.isDiscarded()) {
      return;
    }
    boolean ping = link.isPingDue(connection.pingInterval());
    if (answersWait ? link.owesUrgentAnswer() : ping || link.owesAnswer()) {
      SentPacket record = link.beginPacket(packet);
      if (ping) {
        packet.write(Wire.PING, Wire.SECTION_BITS);
        confirmState(connection, record);
      }
      link.finishAnswer(packet, record, ping);
    }
    connection.turns.congested = (sender != null && sender.finish()) || hasData(connection);
    link.unreliable().expire(now);
  }

  private static boolean hasData(Connection connection) {
    return hasData(connection, MAIN)
        || hasData(connection, UNRELIABLE)
        || hasData(connection, STATE)
        || hasData(connection, EXTRA);
  }

  private static boolean hasData(Connection connection, int source) {
    ViewerSender sender = connection.sender();
    return switch (source) {
      case MAIN -> connection.link.lanes().mainHasChunk();
      case UNRELIABLE -> !connection.link.unreliable().isEmpty();
      case STATE -> sender != null && sender.hasUpdates();
      default -> connection.link.lanes().extraHasChunk();
    };
  }

  /** Returns whether it is worth trying for another. */
  private boolean sendPacket(Connection connection) {
    Link link = connection.link;
    int budget = link.budget();
    SentPacket record = link.beginPacket(packet);
    int head = packet.bitLength();
    int limitBits = limitBits(connection);
    int laneLimitBits = (int) Math.min(limitBits, Math.max(LEAST_PACKET_BYTES, budget) * 8L);
    int leader = leader(connection);
    mainEnd = -1;
    write(connection, leader, limitBits, laneLimitBits, record);
    for (int source = 0; source < SOURCES; source++) {
      if (source != leader) {
        write(connection, source, limitBits, laneLimitBits, record);
      }
    }
    boolean hasSections = packet.bitLength() > head;
    if (hasSections) {
      confirmState(connection, record);
    }
    link.finishPacket(packet, record, hasSections);
    return hasSections;
  }

  /**
   * With room to spare, lane 0 goes first, so that a spawn precedes the calls and updates that need
   * it.
   */
  private static int leader(Connection connection) {
    Turns turns = connection.turns;
    int leader = MAIN;
    for (int source = 1; source < SOURCES && turns.congested; source++) {
      if (turns.crowdedOut[source] - PATIENCE[source]
          > Math.max(-1, turns.crowdedOut[leader] - PATIENCE[leader])) {
        leader = source;
      }
    }
    return leader;
  }

  private void write(
      Connection connection, int source, int limitBits, int laneLimitBits, SentPacket record) {
    int start = packet.bitLength();

    if (hasData(connection, source)) {
      switch (source) {
        case MAIN -> mainEnd = connection.link.lanes().writeMain(packet, laneLimitBits, record);
        case UNRELIABLE -> writeUnreliable(connection, limitBits - start - SECTION_HEAD_BITS);
        case STATE -> writeState(connection, record);
        default -> connection.link.lanes().writeExtra(packet, laneLimitBits, record);
      }
    }
    boolean crowdedOut =
        hasData(connection, source) && packet.bitLength() - start < laneLimitBits / 3;
    connection.turns.crowdedOut[source] = crowdedOut ? connection.turns.crowdedOut[source] + 1 : 0;
  }

  /** Lets a packet that leaves anyway tell the client that it has missed no change. */
  private void confirmState(Connection connection, SentPacket record) {
    ViewerSender sender = connection.sender();
    if (sender != null && record.stateTick == 0 && sender.hasConfirmation()) {
      writeState(connection, record);
    }
  }

  private void writeState(Connection connection, SentPacket record) {
    long oldest = connection.link.oldestInFlight();
    int start = packet.bitLength();
    packet.write(Wire.STATE, SECTION_HEAD_BITS);
    record.stateTick =
        requireNonNull(connection.sender())
            .writeSection(
                packet,
                limitBits(connection),
                record.stateNotes,
                record.sentMicros(),
                oldest < 0 ? 0 : record.number - oldest);
    int sectionBits = packet.bitLength() - start - SECTION_HEAD_BITS;
    if (sectionBits == 0) {
      packet.truncate(start);
    } else {
      packet.fillIn(start + Wire.SECTION_BITS, sectionBits);
    }
  }

  private static int limitBits(Connection connection) {
    int payloadBytes = connection.terms().datagramBytes() - connection.link.session().tagBytes();
    return payloadBytes * Byte.SIZE - Wire.SECTION_BITS;
  }

  private void writeUnreliable(Connection connection, int roomBits) {
    connection.link.unreliable().write(section.clear(), roomBits, mainEnd);
    if (section.bitLength() > 0) {
      packet.write(Wire.UNRELIABLE, Wire.SECTION_BITS);
      packet.write(section.bitLength(), Wire.SECTION_LENGTH_BITS);
      packet.append(section);
    }
  }
}
