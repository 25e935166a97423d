package dev.ghostline.web.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.PeerAddress;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The listener without sockets, in virtual time. It takes 6 connections, 3 from one address. */
class MultiplexerTest {
  private static final byte[] SEALED = {5, 0, 0, 0, 0, 0, 0, 0, 0};

  private long nowNs;
  private final Multiplexer mux =
      new Multiplexer(
          new Settings(
              Map.of(),
              new Origins(List.of()),
              new Proxies(List.of("10.0.0.0/8")),
              null,
              0,
              0,
              6,
              3,
              10),
          () -> nowNs);
  private final List<PeerAddress> senders = new ArrayList<>();

  private final List<EmbeddedChannel> channels = new ArrayList<>();

  @AfterEach
  void releaseWhatNobodyRead() {
    channels.forEach(EmbeddedChannel::finishAndReleaseAll);
  }

  private static InetAddress ip(String text) {
    return NetUtil.createInetAddressFromIpAddressString(text);
  }

  private EmbeddedChannel connect(String from) {
    EmbeddedChannel channel = new EmbeddedChannel();
    channels.add(channel);
    mux.acceptTcp(channel, ip(from), null, () -> "offer");
    return channel;
  }

  private static String ask(EmbeddedChannel channel, String headers) {
    write(
        channel,
        "GET /ghostline/1 HTTP/1.1\r\n"
            + "Host: game.test:7777\r\n"
            + "Upgrade: websocket\r\n"
            + "Connection: Upgrade\r\n"
            + "Sec-WebSocket-Version: 13\r\n"
            + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            + headers
            + "\r\n");
    return read(channel);
  }

  private EmbeddedChannel upgrade(String from) {
    EmbeddedChannel channel = connect(from);
    assertThat(ask(channel, "")).startsWith("HTTP/1.1 101").endsWith("offer");
    return channel;
  }

  private static void write(EmbeddedChannel channel, String bytes) {
    channel.writeInbound(Unpooled.copiedBuffer(bytes, ISO_8859_1));
  }

  private static void frame(EmbeddedChannel channel, int head, String payload) {
    write(channel, "" + (char) head + (char) (0x80 | payload.length()) + "\0\0\0\0" + payload);
  }

  private static String read(EmbeddedChannel channel) {
    StringBuilder text = new StringBuilder();
    for (ByteBuf part; (part = channel.readOutbound()) != null; part.release()) {
      text.append(part.toString(ISO_8859_1));
    }
    return text.toString();
  }

  private List<String> poll() {
    List<String> datagrams = new ArrayList<>();
    mux.poll(
        (data, length, sender, at) -> {
          datagrams.add(new String(data, 0, length, ISO_8859_1));
          senders.add(0, (PeerAddress) sender);
        });
    return datagrams;
  }

  private EmbeddedChannel player(String from) {
    EmbeddedChannel channel = upgrade(from);
    frame(channel, 0x82, "hello");
    poll();
    serve();
    return channel;
  }

  private void serve() {
    mux.send(SEALED, SEALED.length, senders.get(0));
    mux.writeOut();
  }

  private void pass(int seconds) {
    nowNs += seconds * Nanos.SECOND;
    mux.sweep();
  }

  @Test
  void aMessageMayComeInPiecesAroundAPing() {
    EmbeddedChannel channel = upgrade("192.0.2.1");
    frame(channel, 0x02, "he");
    frame(channel, 0x89, "?");
    frame(channel, 0x80, "llo");
    assertThat(poll()).containsExactly("hello");
    assertThat(read(channel)).isEqualTo("\u008a\1?");
  }

  @Test
  void aMessageThatGrowsPastADatagramClosesItsPeer() {
    EmbeddedChannel channel = upgrade("192.0.2.1");
    frame(channel, 0x02, "x".repeat(100));
    for (int piece = 0; piece < 14; piece++) {
      nowNs += Nanos.SECOND;
      assertThat(channel.isOpen()).isTrue();
      frame(channel, 0x00, "x".repeat(100));
    }
    assertThat(channel.isOpen()).isFalse();
    assertThat(poll()).isEmpty();
  }

  @Test
  void eachStepOfTheHandshakeHasItsTime() {
    EmbeddedChannel slow = connect("192.0.2.1");
    write(slow, "GET /ghost");
    EmbeddedChannel stranger = upgrade("192.0.2.1");
    EmbeddedChannel player = player("192.0.2.1");
    pass(4);
    write(slow, "line");
    pass(2);
    assertThat(List.of(slow.isOpen(), stranger.isOpen())).containsExactly(false, true);
    frame(stranger, 0x82, "junk");
    pass(5);
    assertThat(stranger.isOpen()).isFalse();

    for (int i = 0; i < 10; i++) {
      serve();
      pass(10);
    }
    assertThat(player.isOpen()).isTrue();
    pass(6);
    assertThat(player.isOpen()).isFalse();
  }

  @Test
  void anAddressHasItsShareOfConnectionsAndOfNewOnes() {
    List<EmbeddedChannel> open =
        List.of(connect("2001:db8::1"), connect("2001:db8::2"), connect("2001:db8::3"));
    assertThat(connect("2001:db8::4").isOpen()).isFalse();
    assertThat(connect("2001:db8:0:1::1").isOpen()).isTrue();
    open.forEach(EmbeddedChannel::finishAndReleaseAll);
    for (int opened = 3; opened < 12; opened++) {
      upgrade("2001:db8::1").finishAndReleaseAll();
      mux.sweep();
    }
    assertThat(connect("2001:db8::1").isOpen()).isFalse();
    pass(1);
    assertThat(connect("2001:db8::1").isOpen()).isTrue();
  }

  @Test
  void whenAllIsFullAStrangerMakesWayAndAPlayerDoesNot() {
    EmbeddedChannel first = player("192.0.2.1");
    EmbeddedChannel stranger = upgrade("192.0.2.2");
    for (int host = 3; host <= 7; host++) {
      assertThat(stranger.isOpen()).isTrue();
      player("192.0.2." + host);
    }
    assertThat(stranger.isOpen()).isFalse();
    assertThat(connect("192.0.2.8").isOpen()).isFalse();
    assertThat(first.isOpen()).isTrue();
  }

  @Test
  void anAddressSharesItsFramesAmongItsConnections() {
    List<EmbeddedChannel> two = List.of(upgrade("192.0.2.1"), upgrade("192.0.2.1"));
    for (int i = 0; i < 30; i++) {
      frame(two.get(i % 2), 0x82, "flood");
    }
    frame(upgrade("192.0.2.2"), 0x82, "other");
    assertThat(poll()).hasSize(11).endsWith("other");
    assertThat(two.get(0).config().isAutoRead()).isFalse();
    two.get(0).advanceTimeBy(1, TimeUnit.SECONDS);
    two.get(0).runPendingTasks();
    assertThat(two.get(0).config().isAutoRead()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "10.0.0.1, '198.51.100.9, 192.0.2.1:5000, 10.0.0.2', 192.0.2.1",
    "10.0.0.1, '[2001:db8::1]:5000', 2001:db8::1",
    "10.0.0.1, 2001:db8::1, 2001:db8::1",
    "10.0.0.1, localhost, 10.0.0.1",
    "192.0.2.7, 198.51.100.9, 192.0.2.7"
  })
  void onlyATrustedProxyNamesTheClient(String peer, String forwarded, String client) {
    EmbeddedChannel channel = connect(peer);
    ask(channel, "X-Forwarded-For: " + forwarded + "\r\n");
    frame(channel, 0x82, "hello");
    poll();
    assertThat(senders.get(0).source()).isEqualTo(ip(client));
  }

  @Test
  void behindAProxyTheLimitsCountByClient() {
    for (int i = 0; i < 3; i++) {
      assertThat(ask(connect("10.0.0.1"), "X-Forwarded-For: 192.0.2.1\r\n")).contains(" 101 ");
    }
    assertThat(ask(connect("10.0.0.1"), "X-Forwarded-For: 192.0.2.1\r\n")).contains(" 429 ");
    assertThat(ask(connect("10.0.0.1"), "X-Forwarded-For: 192.0.2.2\r\n")).contains(" 101 ");
  }

  @ParameterizedTest
  @CsvSource({
    "http://game.test:8000, true",
    "https://game.test, true",
    "http://game.test.evil.test, false",
    "https://evil.test#game.test, false",
    "file://, false",
    "null, false"
  })
  void aPageMustComeFromTheHostThatItDials(String origin, boolean isLetIn) {
    assertThat(ask(connect("192.0.2.1"), "Origin: " + origin + "\r\n"))
        .contains(isLetIn ? " 101 " : " 403 ");

    EmbeddedChannel connection = new EmbeddedChannel();
    EmbeddedChannel stream = new EmbeddedChannel(mux.acceptQuic(connection, ip("192.0.2.1")).get());
    Http3HeadersFrame request = new DefaultHttp3HeadersFrame();
    request
        .headers()
        .method("CONNECT")
        .protocol("webtransport")
        .path(Multiplexer.PATH)
        .authority("game.test:7778")
        .add("origin", origin);
    write(connection, "\0early");
    stream.writeInbound(request);
    write(connection, "\0own");
    write(connection, "\1other");
    assertThat(stream.<Http3HeadersFrame>readOutbound().headers().status())
        .hasToString(isLetIn ? "200" : "403");
    assertThat(poll()).isEqualTo(isLetIn ? List.of("own") : List.of());
  }

  @ParameterizedTest
  @CsvSource({
    "http://[::1]:8000, [::1]:7777, true",
    "http://[::2], [::1], false",
    "http://game.test, , false",
    ", game.test, true"
  })
  void hostsMayBeIpv6OrMissing(String origin, String host, boolean isLetIn) {
    assertThat(new Origins(List.of()).allow(origin, host)).isEqualTo(isLetIn);
  }

  @Test
  void aQueueGivesBackTheMemoryOfAStall() {
    DatagramQueue queue = new DatagramQueue(4 << 20);
    Peer peer = new Peer(new EmbeddedChannel(), true, 1, ip("192.0.2.1"));
    int[] delivered = {0};
    for (int tick = 0; tick < 300; tick++) {
      for (int i = 0; i < (tick < 2 ? 2000 : 3); i++) {
        queue.put(peer, new byte[1000], 1000, 0);
      }
      queue.take((sender, data, length, timeNs) -> delivered[0]++);
    }
    assertThat(delivered).containsExactly(2 * 2000 + 298 * 3);
    assertThat(queue.capacityBytes()).isLessThan(64 << 10);
  }

  @Test
  void listedOriginsAreTheOnlyOnes() {
    Origins listed = new Origins(List.of("HTTPS://Play.Example.com:443/"));
    assertThat(listed.allow("https://play.example.com", "game.test")).isTrue();
    assertThat(listed.allow("https://game.test", "game.test")).isFalse();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Origins(List.of("example.com")))
        .withMessageContaining("example.com");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Proxies(List.of("10.0.0.0/33")))
        .withMessageContaining("/33");
  }

  @Test
  void aRetryTokenHoldsForOneAddressAndAShortTime() {
    RetryTokens tokens = new RetryTokens(() -> nowNs, mux.limiter::hasRoomFor);
    InetSocketAddress client = new InetSocketAddress(ip("192.0.2.1"), 5000);
    ByteBuf token = Unpooled.buffer();
    tokens.writeToken(token, Unpooled.copiedBuffer("first id", ISO_8859_1), client);

    assertThat(token.toString(ISO_8859_1).substring(tokens.validateToken(token, client)))
        .isEqualTo("first id");
    assertThat(tokens.validateToken(token, new InetSocketAddress(ip("192.0.2.2"), 5000)))
        .isNegative();
    pass(6);
    assertThat(tokens.validateToken(token, client)).isNegative();
  }

  @Test
  void theCertificateIsAlwaysOneThatABrowserWithAWrongClockTakes() {
    Instant start = Instant.parse("2030-01-01T00:00:00Z");
    ShortLivedCertificate current = ShortLivedCertificate.make(start);
    List<String> hashes = new ArrayList<>();
    for (int day = 0; day < 20; day++) {
      Instant now = start.plus(Duration.ofDays(day));
      current = current.at(now);
      hashes.add(current.hash());
      Instant from = current.certificate().getNotBefore().toInstant();
      Instant until = current.certificate().getNotAfter().toInstant();
      assertThat(Duration.between(from, until)).isLessThan(Duration.ofDays(14));
      assertThat(now).isBetween(from.plus(Duration.ofDays(4)), until.minus(Duration.ofDays(4)));
    }
    assertThat(hashes.stream().distinct()).hasSize(4);
  }
}
