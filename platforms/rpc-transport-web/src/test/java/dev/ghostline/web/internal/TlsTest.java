package dev.ghostline.web.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.web.OwnCertificate;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a peer that stops reading can make the listener hold once TLS has to copy it. */
class TlsTest {
  private static final int FILE_BYTES = 1 << 20;
  private static final int MOST_HELD_BYTES = 32 << 10;

  private boolean clientReads = true;
  private final EmbeddedChannel server =
      new EmbeddedChannel() {
        @Override
        protected void doWrite(ChannelOutboundBuffer waiting) throws Exception {
          if (clientReads) {
            super.doWrite(waiting);
          }
        }
      };
  private final EmbeddedChannel client = new EmbeddedChannel();
  private SSLEngine engine;

  @BeforeEach
  void connect(@TempDir Path directory) throws Exception {
    Path large = Files.write(directory.resolve("large"), new byte[FILE_BYTES]);
    OwnCertificate own = OwnCertificate.make("EC", "PKIX");
    Settings settings =
        new Settings(
            Map.of("/large", PageFile.read("large", large.toUri().toURL())),
            new Origins(List.of()),
            new Proxies(List.of()),
            own.keys(),
            0,
            0,
            2,
            2,
            4000);
    new Multiplexer(settings, () -> 0)
        .acceptTcp(server, InetAddress.getLoopbackAddress(), Tls.contextOf(own.keys()), () -> "");
    engine = own.clientContext().createSSLEngine();
    engine.setUseClientMode(true);
    client.pipeline().addLast(new SslHandler(engine));
    exchange();
  }

  @AfterEach
  void releaseWhatNobodyRead() {
    server.finishAndReleaseAll();
    client.finishAndReleaseAll();
  }

  private void exchange() {
    do {
      for (Object bytes; (bytes = client.readOutbound()) != null && server.isOpen(); ) {
        server.writeInbound(bytes);
      }
      server.runPendingTasks();
      for (Object bytes; (bytes = server.readOutbound()) != null && client.isOpen(); ) {
        client.writeInbound(bytes);
      }
    } while (!client.outboundMessages().isEmpty() && server.isOpen());
  }

  private long heldBytes() {
    return server.isOpen() ? server.unsafe().outboundBuffer().totalPendingWriteBytes() : 0;
  }

  @Test
  void aDownloadIsEncryptedOnlyAsFastAsItIsRead() {
    clientReads = false;
    client.writeOutbound(Unpooled.copiedBuffer("GET /large HTTP/1.1\r\n\r\n", US_ASCII));
    exchange();
    assertThat(heldBytes()).isBetween(1L, (long) MOST_HELD_BYTES);

    clientReads = true;
    server.flush();
    exchange();
    assertThat(
            client.inboundMessages().stream()
                .mapToInt(each -> ((ByteBuf) each).readableBytes())
                .sum())
        .isBetween(FILE_BYTES, FILE_BYTES + 500);
    assertThat(server.isOpen()).isFalse();
  }

  /** The JDK answers each KeyUpdate with one of its own, beneath all limits on frames. */
  @Test
  void updatingKeysWithoutEndClosesTheConnection() throws Exception {
    clientReads = false;
    for (int i = 0; i < 2000 && server.isOpen(); i++) {
      engine.beginHandshake();
      client.writeOutbound(Unpooled.EMPTY_BUFFER);
      exchange();
      assertThat(heldBytes()).isLessThan(MOST_HELD_BYTES);
    }
    assertThat(server.isOpen()).isFalse();
  }
}
