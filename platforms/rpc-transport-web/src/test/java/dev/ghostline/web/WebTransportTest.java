package dev.ghostline.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.handler.codec.quic.Quic;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On real sockets, against Netty's QUIC client. */
@Timeout(60)
class WebTransportTest {
  private static final InetSocketAddress FREE =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  /** Shorter than the time that a connection has for its request, which would close it too. */
  private static final int CLOSING_SECONDS = 4;

  @BeforeAll
  static void needsQuic() {
    assumeTrue(Quic.isAvailable(), "The tests have QUIC's native library for Linux on x86 alone");
  }

  private static QuicClient rawClientOf(WebListener listener) throws Exception {
    return new QuicClient(
        listener.webTransportPort().orElseThrow(), InsecureTrustManagerFactory.INSTANCE, false);
  }

  @ParameterizedTest
  @CsvSource({"EC, SunX509", "RSA, PKIX"})
  void itTakesTheGamesOwnCertificate(String key, String manager) throws Exception {
    OwnCertificate own = OwnCertificate.make(key, manager);
    try (WebListener listener = WebListener.builder().certificate(own.keys()).bind(FREE);
        QuicClient client =
            new QuicClient(listener.webTransportPort().orElseThrow(), own.trust(), true)) {
      assertThat(client.openSession()).isEqualTo("200");
      assertThat(client.openSession()).isEqualTo("429");
      assertThat(
              client.echo(
                  "hello",
                  listener::poll,
                  (data, to) -> {
                    listener.send(data, data.length, to);
                    listener.flush();
                  }))
          .isEqualTo("hello");
    }
  }

  @Test
  void bothPortsUseACertificateThatWasRenewedInItsKeyStore() throws Exception {
    OwnCertificate own = OwnCertificate.make("EC", "PKIX");
    try (WebListener listener = WebListener.builder().certificate(own.keys()).bind(FREE)) {
      for (int renewal = 0; renewal < 2; renewal++) {
        OwnCertificate next = OwnCertificate.make("EC", "PKIX");
        own.replaceWith(next);
        try (QuicClient client =
                new QuicClient(listener.webTransportPort().orElseThrow(), next.trust(), true);
            SSLSocket tcp =
                (SSLSocket)
                    next.clientContext()
                        .getSocketFactory()
                        .createSocket(FREE.getAddress(), listener.localAddress().getPort())) {
          assertThat(client.openSession()).isEqualTo("200");
          assertThat(tcp.getSession().getPeerCertificates())
              .containsExactly(next.store().getCertificate("game"));
        }
      }
    }
  }

  /** Types: QPACK's encoder, whose inserts Netty would keep; QPACK's decoder; an unknown one. */
  @ParameterizedTest
  @CsvSource({"2, 128", "3, 64", "33, 0"})
  void aStreamThatGoesOnAndOnClosesItsConnection(byte type, int filling) throws Exception {
    byte[] bytes = new byte[1 << 20];
    Arrays.fill(bytes, (byte) filling);
    bytes[0] = type;
    try (WebListener listener = WebListener.builder().bind(FREE);
        QuicClient client = rawClientOf(listener)) {
      assertThat(client.writeStream(bytes, false)).as("all was taken").isFalse();
    }
  }

  @Test
  void soDoesOneStreamAfterAnother() throws Exception {
    try (WebListener listener = WebListener.builder().bind(FREE);
        QuicClient client = rawClientOf(listener)) {
      int taken = 0;
      while (taken < 100 && !client.connection.closeFuture().await(1)) {
        taken += client.writeStream(new byte[] {33}, true) ? 1 : 0;
      }
      assertThat(taken).isBetween(8, 50);
    }
  }

  @Test
  void soDoesAStreamThatNettyCannotRead() throws Exception {
    try (WebListener listener = WebListener.builder().bind(FREE);
        QuicClient client = rawClientOf(listener)) {
      client.writeStream(new byte[] {2, (byte) 128}, false);
      assertThat(client.connection.closeFuture().await(CLOSING_SECONDS, TimeUnit.SECONDS)).isTrue();
    }
  }

  /**
   * The second is a version that does not exist. Replies come in order, and name the sender's id.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 0x1a2a3a4a})
  void aShortFirstPacketGetsNoReply(int version) throws Exception {
    try (WebListener listener = WebListener.builder().bind(FREE);
        DatagramChannel socket = DatagramChannel.open().bind(FREE)) {
      socket.connect(
          new InetSocketAddress(FREE.getAddress(), listener.webTransportPort().orElseThrow()));
      for (short bytes : new short[] {20, 1199, 1200}) {
        ByteBuffer initial = ByteBuffer.allocate(bytes).put((byte) 0xC0).putInt(version);
        socket.write(initial.put((byte) 8).putLong(7).put((byte) 2).putShort(bytes).clear());
      }
      ByteBuffer reply = ByteBuffer.allocate(1200);
      socket.read(reply);
      assertThat(reply.getShort(6)).isEqualTo((short) 1200);
    }
  }
}
