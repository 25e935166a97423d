package dev.ghostline.internal.link;

import static dev.ghostline.internal.link.Fixtures.readerOf;
import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.link.recovery.AckTracker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pacing, against a peer that answers at once. */
class LinkTest {
  private static final int PACKET_BYTES = 500;

  private final ManualTransport transport = new ManualTransport();
  private final Port port = new Port(transport);
  private final AckTracker peer = new AckTracker();
  private final BitWriter out = new BitWriter();
  private Link link = linkOf(20_000);
  private boolean peerAnswers = true;

  @ParameterizedTest
  @CsvSource({"1024, 16", "20000, 1", "20000, 16", "200000, 100", "20000, 2000"})
  void sendsAtItsLimitAtAnyTickRate(long bytesPerSecond, long tickMs) {
    link = linkOf(bytesPerSecond);
    run(20 * SECOND, tickMs * MILLISECOND);
    assertThat(run(20 * SECOND, tickMs * MILLISECOND))
        .isCloseTo(20 * bytesPerSecond, withinPercentage(3));
  }

  @Test
  void aClockThatStandsAllowsNothingMore() {
    run(SECOND, 10 * MILLISECOND);
    for (int i = 0; i < 100; i++) {
      assertThat(tick(0)).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {SECOND, FOREVER})
  void aStallEarnsOnlyATenthOfASecond(long stallNs) {
    run(SECOND, 10 * MILLISECOND);
    assertThat(tick(stallNs)).isCloseTo(2000, within((long) PACKET_BYTES));
  }

  @Test
  void aClockThatStepsBackRunsUpNoDebt() {
    run(60 * SECOND, 10 * MILLISECOND);
    assertThat(tick(-50 * SECOND)).isZero();
    assertThat(run(SECOND, 10 * MILLISECOND)).isCloseTo(20_000, withinPercentage(5));
  }

  @Test
  void idlingSavesUpOnlyASmallBurst() {
    for (int i = 0; i < 1000; i++) {
      transport.nowNs += 10 * MILLISECOND;
      link.beginTick(port.now());
    }
    assertThat(link.budget()).isEqualTo(2400);
  }

  @Test
  void theWindowStopsTheFlowWhenAnswersStop() {
    link = linkOf(1L << 40);
    peerAnswers = false;
    assertThat(run(300 * MILLISECOND, 10 * MILLISECOND)).isBetween(2400L, 5000L);
  }

  @Test
  void acknowledgementsRunUpNoDebt() {
    for (int i = 0; i < 1000; i++) {
      link.finishPacket(out, link.beginPacket(out), false);
    }
    assertThat(link.budget()).isZero();
  }

  @Test
  void aStalledPeerGetsNoDataAndLosesNoPackets() {
    peerAnswers = false;
    tick(0);
    link.session().open(sealedByPeer(), Wire.HEADER_BYTES + 1, new byte[100]);
    link.onDatagram(9, true);
    assertThat(run(60 * SECOND, SECOND)).isZero();
    assertThat(link.stats().loss()).isZero();
    link.onDatagram(9, false);
    assertThat(tick(SECOND)).isPositive();
    assertThat(link.stats().loss()).isPositive();
  }

  private byte[] sealedByPeer() {
    byte[] datagram = new byte[100];
    Session.plaintext(1, ManualTransport.PEER).seal(0, Session.begin(out, Wire.STALLED), datagram);
    return datagram;
  }

  private Link linkOf(long bytesPerSecond) {
    return new Link(
        port,
        Session.plaintext(1, ManualTransport.PEER),
        true,
        bytesPerSecond,
        (method, cause) -> {});
  }

  private long run(long durationNs, long tickNs) {
    long bytes = 0;
    for (long leftNs = durationNs; leftNs > 0; leftNs -= tickNs) {
      bytes += tick(tickNs);
    }
    return bytes;
  }

  /** Spends a tick's whole budget, and returns the bytes on the line. */
  private long tick(long elapsedNs) {
    transport.nowNs += elapsedNs;
    link.beginTick(port.now());
    long bytes = 0;
    for (; link.budget() > 0; bytes += PACKET_BYTES) {
      SentPacket record = link.beginPacket(out);
      int padding = PACKET_BYTES - Wire.IP_OVERHEAD - out.byteLength() - 1;
      out.alignToByte();
      out.writeBytes(new byte[padding], 0, padding);
      link.finishPacket(out, record, true);
      peer.accept(record.number, port.now(), true);
    }
    transport.datagrams.clear();
    if (peerAnswers && bytes > 0) {
      out.clear().writeBit(true);
      SentPacket answer = new SentPacket();
      answer.sentAt = port.now();
      peer.write(out, answer);
      out.writeBit(false);
      out.write(Wire.END, Wire.SECTION_BITS);
      link.read(readerOf(out), port.now(), new IncomingPacket());
    }
    return bytes;
  }
}
