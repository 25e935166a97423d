package dev.ghostline.web.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ghostline.web.QuicClient;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.ssl.util.FingerprintTrustManagerFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class QuicServerTest {
  private volatile Instant now = Instant.now();

  /** Asks for the offer as a browser does, and takes only the certificate that it names. */
  private static QuicClient connect(Sockets sockets, Set<String> offers) throws Exception {
    CompletableFuture<String> offer = new CompletableFuture<>();
    WebSocket.Listener reader =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            offer.complete(text.toString());
            socket.abort();
            return null;
          }
        };
    URI uri = URI.create("ws://127.0.0.1:" + sockets.tcpAddress().getPort() + Multiplexer.PATH);
    HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(uri, reader).get();
    offers.add(offer.get());
    String[] words = offer.get().split(" ", 2);
    String hash = HexFormat.of().formatHex(Base64.getDecoder().decode(words[1]));
    QuicClient client =
        new QuicClient(
            Integer.parseInt(words[0]),
            FingerprintTrustManagerFactory.builder("SHA-256").fingerprints(hash).build(),
            true);
    assertThat(client.openSession()).isEqualTo("200");
    return client;
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 400, -400})
  void aNewCertificateIsOfferedAndUsedWhileOpenSessionsGoOn(int daysLater) throws Exception {
    assumeTrue(Quic.isAvailable(), "The tests have QUIC's native library for Linux on x86 alone");
    Settings settings =
        new Settings(
            Map.of(), new Origins(List.of()), new Proxies(List.of()), null, 0, 0, 8, 8, 4000);
    Sockets sockets =
        new Sockets(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), settings, () -> now);
    Set<String> offers = new HashSet<>();
    try (QuicClient earlier = connect(sockets, offers)) {
      now = now.plus(Duration.ofDays(daysLater));
      try (QuicClient later = connect(sockets, offers)) {
        assertThat(offers).hasSize(2);
        for (QuicClient each : List.of(earlier, later)) {
          assertThat(
                  each.echo(
                      "hello",
                      sockets::poll,
                      (data, to) -> {
                        sockets.send(data, data.length, to);
                        sockets.flush();
                      }))
              .isEqualTo("hello");
        }
      }
    } finally {
      sockets.close();
    }
  }

  @Test
  void whatTheSocketCannotTakeIsDropped() {
    EmbeddedChannel socket = new EmbeddedChannel(new QuicPacketFilter());
    for (int i = 0; i < 1000; i++) {
      assertThat(socket.write(Unpooled.wrappedBuffer(new byte[1000])).cause()).isNull();
    }
    socket.flush();
    assertThat(socket.outboundMessages()).hasSizeBetween(50, 70);
  }
}
