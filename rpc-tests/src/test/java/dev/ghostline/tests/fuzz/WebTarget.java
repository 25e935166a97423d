package dev.ghostline.tests.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.Transport;
import dev.ghostline.web.internal.Multiplexer;
import dev.ghostline.web.internal.Origins;
import dev.ghostline.web.internal.PageFile;
import dev.ghostline.web.internal.Proxies;
import dev.ghostline.web.internal.RetryTokens;
import dev.ghostline.web.internal.Settings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The listener for browsers, behind TLS and QUIC. Each frame's first byte picks what it is: bytes
 * on TCP, from a stranger or a proxy; an HTTP/3 request, datagram or token; or a pause. In the end
 * every connection must have timed out, and every buffer must be free.
 */
final class WebTarget implements FuzzTarget {
  private static final int MOST_FRAMES = 40;
  private static final InetAddress STRANGER =
      NetUtil.createInetAddressFromIpAddressString("192.0.2.1");
  private static final InetAddress PROXY = NetUtil.createInetAddressFromIpAddressString("10.0.0.1");
  private static final String UPGRADE =
      """
      GET /ghostline/1 HTTP/1.1\r
      Host: a\r
      Origin: http://a\r
      Upgrade: websocket\r
      Connection: Upgrade\r
      Sec-WebSocket-Version: 13\r
      Sec-WebSocket-Key: k\r
      X-Forwarded-For: [::1]:5, 10.0.0.2\r
      \r
      """;

  private final Settings settings =
      new Settings(
          Map.of(
              "/index.html",
              PageFile.read("index.html", WebTarget.class.getResource("WebTarget.class"))),
          new Origins(List.of()),
          new Proxies(List.of("10.0.0.0/8")),
          null,
          0,
          0,
          4,
          3,
          20);

  @Override
  public List<byte[]> seeds() {
    return List.of(
        seed(
            "\0" + UPGRADE,
            "\0\202\201mask!",
            "\0\2\201maska\211\200mask\200\201maskb",
            "\0\210\200mask"),
        seed(
            "\1" + UPGRADE,
            "\1\202\376\0\200mask" + "x".repeat(128),
            "\5\14",
            "\0GET / HTTP/1.1\r\nAccept-Encoding: gzip\r\n\r\n"),
        seed(
            "\2CONNECT webtransport /ghostline/1 a:1 http://a",
            "\3\0datagram",
            "\4" + "t".repeat(32)));
  }

  private static byte[] seed(String... frames) {
    return Frames.join(Stream.of(frames).map(frame -> frame.getBytes(ISO_8859_1)).toList());
  }

  @Override
  public boolean run(byte[] input) {
    Run run = new Run();
    Frames.split(input).stream()
        .limit(MOST_FRAMES)
        .filter(each -> each.length > 0)
        .forEach(run::take);
    run.finish();
    return run.gameWasReached;
  }

  private final class Run {
    long nowNs;
    boolean gameWasReached;
    final Multiplexer mux = new Multiplexer(settings, () -> nowNs);
    final UnpooledByteBufAllocator buffers = new UnpooledByteBufAllocator(false, true);
    final List<EmbeddedChannel> connections = new ArrayList<>();
    final EmbeddedChannel[] tcp = new EmbeddedChannel[2];
    final EmbeddedChannel quic = open();
    final Supplier<ChannelHandler> requests = mux.acceptQuic(quic, STRANGER);

    private EmbeddedChannel open() {
      EmbeddedChannel channel = new EmbeddedChannel();
      channel.config().setAllocator(buffers);
      connections.add(channel);
      return channel;
    }

    void take(byte[] frame) {
      int kind = (frame[0] & 0xFF) % 6;
      ByteBuf body = Unpooled.wrappedBuffer(frame, 1, frame.length - 1);
      switch (kind) {
        case 0, 1 -> {
          if (tcp[kind] == null || !tcp[kind].isOpen()) {
            tcp[kind] = open();
            mux.acceptTcp(tcp[kind], kind == 0 ? STRANGER : PROXY, null, () -> "1 hash");
          }
          write(tcp[kind], body);
        }
        case 2 -> request((body.toString(ISO_8859_1) + "    ").split(" ", -1));
        case 3 -> write(quic, body);
        case 4 -> {
          if (new RetryTokens(() -> nowNs, address -> true)
                  .validateToken(body, new InetSocketAddress(STRANGER, 1))
              >= 0) {
            throw new AssertionError("A token was forged");
          }
        }
        default -> nowNs += (frame[frame.length - 1] & 0xF) * Nanos.SECOND;
      }
      mux.poll(
          (data, length, sender, arrival) -> {
            gameWasReached = true;
            if (length > Transport.MAX_DATAGRAM) {
              throw new AssertionError("A datagram has " + length + " bytes");
            }
            mux.send(data, length, sender);
          });
      mux.writeOut();
      mux.sweep();
    }

    private void write(EmbeddedChannel channel, ByteBuf bytes) {
      if (channel.isOpen()) {
        channel
            .pipeline()
            .fireChannelRead(buffers.heapBuffer().writeBytes(bytes))
            .fireChannelReadComplete();
      }
    }

    private void request(String[] words) {
      Http3HeadersFrame request = new DefaultHttp3HeadersFrame();
      try {
        request
            .headers()
            .method(words[0])
            .protocol(words[1])
            .path(words[2])
            .authority(words[3])
            .add("origin", words[4]);
      } catch (IllegalArgumentException refusedByNetty) {
        return;
      }
      new EmbeddedChannel(requests.get()).writeInbound(request);
    }

    void finish() {
      nowNs += 61 * Nanos.SECOND;
      mux.sweep();
      for (EmbeddedChannel channel : connections) {
        if (channel.isOpen()) {
          throw new AssertionError("A connection outlived its time");
        }
        channel.runPendingTasks();
        channel.releaseOutbound();
        channel.releaseInbound();
      }
      long leaked = buffers.metric().usedHeapMemory() + buffers.metric().usedDirectMemory();
      if (leaked != 0) {
        throw new AssertionError(leaked + " bytes were not released");
      }
    }
  }
}
