package dev.ghostline.internal.link;

import static dev.ghostline.internal.link.Fixtures.readerOf;
import static dev.ghostline.internal.link.Fixtures.writerOf;
import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.security.SecureRandom;
import org.junit.jupiter.api.Test;

class PathValidatorTest {
  private static final SocketAddress OTHER_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 2);
  private static final SocketAddress OTHER_HOST = new InetSocketAddress("127.0.0.2", 1);

  private final ManualTransport transport = new ManualTransport();
  private final Port port = new Port(transport);
  private final Session session = Session.plaintext(1, ManualTransport.PEER);
  private final Link link = new Link(port, session, true, 1_000_000, (method, cause) -> {});
  private final PathValidator validator = new PathValidator(port, link, new SecureRandom());

  @Test
  void onlyTheRightTokenFromTheRightAddressMovesTheConnectionAndOnlyOnce() {
    long token = challenge(OTHER_PORT, 0);
    answer(token + 1, OTHER_PORT, 0);
    answer(token, OTHER_HOST, 0);
    assertThat(session.peer()).isEqualTo(ManualTransport.PEER);
    answer(token, OTHER_PORT, 0);
    assertThat(session.peer()).isEqualTo(OTHER_PORT);

    answer(challenge(OTHER_HOST, 0), OTHER_HOST, 0);
    answer(token, OTHER_PORT, 0);
    assertThat(session.peer()).isEqualTo(OTHER_HOST);
  }

  @Test
  void aNewHostIsANewPathButANewPortIsNot() {
    link.roundTrip().onSample(MILLISECOND, 0);
    answer(challenge(OTHER_PORT, 0), OTHER_PORT, SECOND);
    assertThat(link.roundTrip().minimum()).isEqualTo(MILLISECOND);
    answer(challenge(OTHER_HOST, FOREVER), OTHER_HOST, FOREVER + SECOND);
    assertThat(link.roundTrip().minimum()).isEqualTo(SECOND);
  }

  @Test
  void aTransportMayNameItsPeersByUnresolvedAddresses() {
    SocketAddress named = InetSocketAddress.createUnresolved("relay", 1);
    answer(challenge(named, 0), named, 0);
    assertThat(session.peer()).isEqualTo(named);
  }

  @Test
  void aStrangerNeverGetsMoreBytesThanItSent() {
    for (int count = 1; count <= 100; count++) {
      validator.onStranger(OTHER_HOST, 9, count * SECOND, new BitWriter());
      assertThat(port.bytesSent()).isLessThanOrEqualTo(9L * count);
    }
    assertThat(transport.recipients).hasSize(50).containsOnly(OTHER_HOST);
  }

  @Test
  void challengesAreATenthOfASecondApart() {
    for (long nowNs : new long[] {0, 0, -SECOND, 100 * MILLISECOND - 1, 100 * MILLISECOND}) {
      validator.onStranger(OTHER_HOST, 1000, nowNs, new BitWriter());
      assertThat(transport.datagrams).hasSize(nowNs < 100 * MILLISECOND ? 1 : 2);
    }
  }

  @Test
  void aThirdAddressReplacesTheOneThatWasSilentLongest() {
    long replaced = challenge(OTHER_HOST, 1);
    long kept = challenge(OTHER_PORT, 2);
    challenge(new InetSocketAddress("127.0.0.3", 1), 3);
    answer(replaced, OTHER_HOST, 4);
    assertThat(session.peer()).isEqualTo(ManualTransport.PEER);
    answer(kept, OTHER_PORT, 4);
    assertThat(session.peer()).isEqualTo(OTHER_PORT);
  }

  private long challenge(SocketAddress sender, long nowNs) {
    validator.onStranger(sender, 1000, nowNs, new BitWriter());
    BitReader in = readerOf(writerOf(transport.datagrams.get(transport.datagrams.size() - 1)));
    in.skip(8 * Wire.HEADER_BYTES + Wire.KIND_BITS + 1);
    return in.read(Long.SIZE);
  }

  private void answer(long token, SocketAddress sender, long arrivalNs) {
    BitWriter out = new BitWriter();
    out.writeBit(true);
    out.write(token, Long.SIZE);
    validator.onAnswer(readerOf(out), sender, arrivalNs);
  }
}
