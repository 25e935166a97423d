package dev.ghostline.netty;

import static dev.ghostline.netty.Loopback.await;
import static dev.ghostline.netty.Loopback.receive;
import static dev.ghostline.netty.Loopback.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server on the wildcard address of a host that has several. */
class ReplyAddressTest {
  private static final InetSocketAddress WILDCARD = new InetSocketAddress(0);

  @RegisterExtension final Loopback loopback = new Loopback();

  @BeforeEach
  void needsASecondAddress() {
    Loopback.address("127.0.0.2");
  }

  @OnEachBackend
  void eachReplyComesFromTheAddressThatWasDialled(Backend backend) {
    NettyTransport server = loopback.bind(backend, WILDCARD);
    NettyTransport client = loopback.bind(backend);
    for (String host : List.of("127.0.0.2", "127.0.0.1", "127.0.0.2")) {
      assertThat(replySource(client, server, host)).isEqualTo(at(host, server));
    }
  }

  @OnEachBackend
  void aGameHearsOnlyFromTheAddressThatItDialled(Backend backend) {
    NettyTransport socket = loopback.bind(backend, WILDCARD);
    InetSocketAddress dialled = at("127.0.0.2", socket);
    Set<SocketAddress> sources = new HashSet<>();
    try (NetServer server = NetServer.builder(Schema.of()).listen(socket);
        NetClient client =
            NetClient.builder(Schema.of())
                .connect(notingSenders(loopback.bind(backend), sources), dialled)) {
      await(
          "the handshake, and packets after it",
          () -> {
            server.tick();
            client.tick();
            return !server.players().isEmpty() && client.stats().datagramsReceived() > 8;
          });
    }
    assertThat(sources).containsExactly(dialled);
  }

  @OnEachBackend
  void aForgedDatagramToAnotherAddressDoesNotTurnAPlayersReplies(Backend backend) {
    NettyTransport server = loopback.bind(backend, WILDCARD);
    NettyTransport client = loopback.bind(backend);
    send(client, at("127.0.0.2", server), 1);
    SocketAddress player = receive(server, 1).get(0).sender();
    send(client, at("127.0.0.1", server), 1);
    assertThat(receive(server, 1).get(0).sender()).isEqualTo(player).hasSameHashCodeAs(player);

    send(server, player, 1);
    assertThat(receive(client, 1).get(0).sender()).isEqualTo(at("127.0.0.2", server));
  }

  @OnEachBackend
  void aSocketThatIsReadInBatchesRepliesTheSameWay(Backend backend) {
    NettyTransport server = loopback.bind(backend, WILDCARD);
    NettyTransport client = loopback.bind(backend);
    await(
        "batching",
        () -> {
          for (int i = 0; i < 50; i++) {
            send(client, at("127.0.0.2", server), 1);
          }
          receive(server, 50);
          return server.isBatching();
        });
    assertThat(replySource(client, server, "127.0.0.2")).isEqualTo(at("127.0.0.2", server));
  }

  @OnEachBackend
  void addressesThatComeAndGoAreFollowed(Backend backend) {
    List<InetAddress> addresses = new CopyOnWriteArrayList<>(List.of(host("127.0.0.3")));
    NettyTransport server = loopback.bind(backend, WILDCARD, () -> addresses);
    NettyTransport client = loopback.bind(backend);
    assertThat(replySource(client, server, "127.0.0.3")).isEqualTo(at("127.0.0.3", server));

    addresses.set(0, host("127.0.0.4"));
    await(
        "a reply from the new address",
        () -> replySource(client, server, "127.0.0.4").equals(at("127.0.0.4", server)));
    assertThat(replySource(client, server, "127.0.0.3")).isEqualTo(at("127.0.0.1", server));
  }

  @OnEachBackend
  void neitherManyAddressesNorManyDatagramsCostWithoutBound(Backend backend) {
    AtomicInteger scans = new AtomicInteger();
    long startNs = System.nanoTime();
    NettyTransport server =
        loopback.bind(
            backend,
            WILDCARD,
            () -> {
              scans.incrementAndGet();
              return IntStream.range(1, 200).mapToObj(i -> host("127.0.0." + i)).toList();
            });
    NettyTransport client = loopback.bind(backend);
    String last = "127.0.0." + SocketSet.MAX_ADDRESSES;
    assertThat(replySource(client, server, last)).isEqualTo(at(last, server));
    for (int i = 0; i < 100; i++) {
      assertThat(replySource(client, server, "127.0.0.199")).isEqualTo(at("127.0.0.1", server));
    }
    long seconds = (System.nanoTime() - startNs) / 1_000_000_000;
    assertThat(scans.longValue()).isLessThanOrEqualTo(1 + seconds);
  }

  @OnEachBackend
  void thePortIsNobodyElsesUntilTheServerCloses(Backend backend) throws IOException {
    NettyTransport server = loopback.bind(backend, WILDCARD);
    assertThatThrownBy(() -> loopback.bind(backend, server.localAddress()))
        .isInstanceOf(UncheckedIOException.class);
    for (String host : List.of("0.0.0.0", "127.0.0.2", "127.0.0.9")) {
      try (DatagramSocket other = new DatagramSocket(null)) {
        other.setReuseAddress(true);
        assertThatThrownBy(() -> other.bind(at(host, server))).isInstanceOf(BindException.class);
      }
    }
    server.close();
    loopback.bind(backend, server.localAddress());
  }

  @Test
  void playersKeepTheirAddressObjectsEvenAfterAFloodOfForgedSenders() {
    PeerCache cache = new PeerCache(host("127.0.0.2"));
    for (int i = 0; i < 200_000; i++) {
      var unused = cache.apply(new InetSocketAddress(host("127.1.0." + i % 251), i % 65_521));
    }
    List<InetSocketAddress> players =
        IntStream.range(0, 1000)
            .mapToObj(i -> new InetSocketAddress(host("127.2.0." + i % 199), 40_000 + i * 17))
            .toList();
    for (int round = 0; round < 20; round++) {
      players.forEach(player -> assertThat(cache.apply(player)).isEqualTo(player));
    }
    List<SocketAddress> known = players.stream().map(cache).toList();
    for (int i = 0; i < players.size(); i++) {
      assertThat(cache.apply(players.get(i))).isSameAs(known.get(i));
    }
  }

  private static SocketAddress replySource(Transport client, NettyTransport server, String host) {
    send(client, at(host, server), 10);
    send(server, receive(server, 1).get(0).sender(), 10);
    return receive(client, 1).get(0).sender();
  }

  private static InetSocketAddress at(String host, NettyTransport server) {
    return new InetSocketAddress(host, server.localAddress().getPort());
  }

  private static InetAddress host(String literal) {
    return new InetSocketAddress(literal, 0).getAddress();
  }

  private static Transport notingSenders(Transport real, Set<SocketAddress> senders) {
    return (Transport)
        Proxy.newProxyInstance(
            Transport.class.getClassLoader(),
            new Class<?>[] {Transport.class},
            (proxy, method, arguments) -> {
              if (!method.getName().equals("poll")) {
                return method.invoke(real, arguments);
              }
              real.poll(
                  (data, length, sender, nanos) -> {
                    senders.add(sender);
                    ((Transport.Receiver) arguments[0]).onDatagram(data, length, sender, nanos);
                  });
              return null;
            });
  }
}
