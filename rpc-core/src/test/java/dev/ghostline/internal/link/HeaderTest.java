package dev.ghostline.internal.link;

import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The headers of a server's link and a client's, over a line that the test controls. */
class HeaderTest {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Datagram(long number, long sentMicros, int headerBits, byte[] bytes) {}

  private final ManualTransport transport = new ManualTransport();
  private final Port port = new Port(transport);
  private final Link server = link(true);
  private final Link client = link(false);

  @Test
  void inASteadyGameTheTimeAndAnAcknowledgementTakeSevenBytes() {
    play(100, 33_333_333);
    transport.nowNs += 3600 * SECOND;
    play(20_000, 33_333_333);
    assertThat(send(server).headerBits).isLessThanOrEqualTo(7 * Byte.SIZE);
    assertThat(send(client).headerBits).isLessThanOrEqualTo(4 * Byte.SIZE + 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theTimeIsExactAndNoLostPacketIsAcknowledgedOnAnyLine(int seed) {
    Random random = new Random(seed);
    List<Datagram> down = new ArrayList<>();
    List<Datagram> up = new ArrayList<>();
    Set<Long> arrived = new HashSet<>();
    List<Long> acknowledged = new ArrayList<>();
    server.setStateListener(
        (packet, hasArrived) -> {
          if (hasArrived) {
            assertThat(arrived.contains(packet.number)).isTrue();
            acknowledged.add(packet.number);
          }
        });
    for (int step = 0; step < 30_000; step++) {
      transport.nowNs += random.nextLong(random.nextInt(300) == 0 ? 20 * SECOND : 20 * MILLISECOND);
      server.beginTick(port.now());
      client.beginTick(port.now());
      // Outages of each direction, which are longer than the short forms span.
      offer(down, send(server), step % 2000 < 1700 && random.nextInt(4) > 0);
      offer(up, send(client), step % 1700 < 1400 && random.nextInt(4) > 0);
      if (down.size() > 3) {
        Datagram datagram = down.remove(random.nextInt(down.size()));
        assertThat(receive(client, datagram).serverMicros).isEqualTo(datagram.sentMicros);
        arrived.add(datagram.number);
      }
      if (up.size() > 3) {
        receive(server, up.remove(random.nextInt(up.size())));
      }
    }
    assertThat(acknowledged.size()).isGreaterThan(arrived.size() / 2);
  }

  @Test
  void aClientFollowsTheServersTickRateButNotItsStalls() {
    assertThat(client.serverTickNs()).isZero();
    for (long tickNs : new long[] {50 * MILLISECOND, 8 * MILLISECOND, 33_333_333}) {
      play(60, tickNs);
      assertThat(client.serverTickNs()).isCloseTo(tickNs, withinPercentage(3));
    }
    play(1, 60 * SECOND);
    assertThat(client.serverTickNs()).isLessThan(40 * MILLISECOND);
    play(60, SECOND);
    assertThat(client.serverTickNs()).isBetween(100 * MILLISECOND, 103 * MILLISECOND);
  }

  private static void offer(List<Datagram> line, Datagram datagram, boolean survives) {
    if (survives) {
      line.add(datagram);
    }
  }

  private void play(int ticks, long tickNs) {
    for (int i = 0; i < ticks; i++) {
      transport.nowNs += tickNs;
      server.beginTick(port.now());
      receive(client, send(server));
      client.beginTick(port.now());
      receive(server, send(client));
    }
  }

  private Link link(boolean isServer) {
    return new Link(
        port, Session.plaintext(1, ManualTransport.PEER), isServer, 1 << 20, (method, cause) -> {});
  }

  private Datagram send(Link link) {
    BitWriter out = new BitWriter();
    SentPacket record = link.beginPacket(out);
    int headerBits = out.bitLength() - Wire.HEADER_BYTES * Byte.SIZE - Wire.KIND_BITS;
    record.stateNotes.add(0);
    out.write(Wire.PING, Wire.SECTION_BITS);
    transport.datagrams.clear();
    link.finishPacket(out, record, true);
    return new Datagram(record.number, record.sentMicros(), headerBits, transport.datagrams.get(0));
  }

  private IncomingPacket receive(Link link, Datagram datagram) {
    byte[] payload = new byte[200];
    int length = link.session().open(datagram.bytes, datagram.bytes.length, payload);
    BitReader in = new BitReader().wrap(payload, 0, length);
    in.skip(Wire.KIND_BITS);
    IncomingPacket packet = new IncomingPacket();
    link.read(in, port.now(), packet);
    link.finishReading(packet);
    return packet;
  }
}
