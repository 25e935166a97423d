package dev.ghostline.sessions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.net.ServerKey;
import dev.ghostline.sessions.testing.ProviderContract;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

class LanProviderTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final Session DUEL = session("duel-1", SessionSettings.of("duel", 2));

  private static Session session(String id, SessionSettings settings) {
    return new Session(
        id,
        settings,
        7,
        ServerKey.generate().identity(),
        new InetSocketAddress(7777),
        0,
        false,
        null);
  }

  private static <T> T await(CompletionStage<T> stage) {
    return stage.toCompletableFuture().join();
  }

  private static InetAddress literal(String address) throws IOException {
    return InetAddress.getAllByName(address)[0];
  }

  private static DatagramSocket socket() throws IOException {
    DatagramSocket socket = new DatagramSocket(0, LOOPBACK);
    socket.setSoTimeout(10_000);
    return socket;
  }

  private static void send(DatagramSocket socket, byte[] data, SocketAddress to)
      throws IOException {
    socket.send(new DatagramPacket(data, data.length, to));
  }

  private static DatagramPacket receive(DatagramSocket socket) throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[2000], 2000);
    socket.receive(packet);
    return packet;
  }

  private static ByteBuffer bytesOf(DatagramPacket packet) {
    return ByteBuffer.wrap(packet.getData(), 0, packet.getLength());
  }

  @Test
  void theContractCatchesAProviderThatListsNothing() {
    ProviderContract.Store forgetful =
        new ProviderContract.Store() {
          @Override
          public SessionProvider newHost() {
            return new ScriptedProvider();
          }

          @Override
          public SessionProvider newPlayer() {
            return new ScriptedProvider();
          }
        };
    assertThat(ProviderContract.clauses())
        .allSatisfy(
            clause ->
                assertThatThrownBy(() -> clause.verify(forgetful))
                    .isInstanceOf(AssertionError.class));
  }

  @Test
  void aServerOnEveryAddressIsFoundWhereItAnswersWithAPing() {
    LanStore store = new LanStore();
    try (LanProvider host = store.newHost()) {
      await(host.publish(DUEL, Set.of()));
      try (LanProvider player = store.newPlayer()) {
        Session found = await(player.reserve(DUEL)).session();
        assertThat(found.address()).isEqualTo(new InetSocketAddress(LOOPBACK, 7777));
        assertThat(found.ping()).isPositive();
      }
    }
  }

  @Test
  void onlyAWholeQueryIsAnsweredAndWithFewerBytes() throws IOException {
    SessionSettings largest = SessionSettings.of("t".repeat(64), 2);
    for (char name = 'a'; name < 'a' + 16; name++) {
      largest = largest.withAttribute(String.valueOf(name), "v".repeat(47));
    }
    try (LanProvider host = LanStore.local().build();
        DatagramSocket stranger = socket()) {
      await(host.publish(session("i".repeat(64), largest), Set.of()));
      for (int length : new int[] {0, 3, 22, 1199, 1201, 1400}) {
        send(
            stranger,
            Arrays.copyOf(LanWire.write(new LanWire.Query(1, 7, "")), length),
            host.localAddress());
      }
      send(stranger, LanWire.write(new LanWire.Query(2, 7, "")), host.localAddress());
      DatagramPacket first = receive(stranger);
      assertThat(LanWire.readReply(bytesOf(first), LOOPBACK).nonce()).isEqualTo(2);
      assertThat(first.getLength()).isBetween(1000, LanWire.QUERY_BYTES);
    }
  }

  @Test
  void aSearchOutlastsALostQueryJunkAndRepliesThatItDidNotAskFor() throws IOException {
    try (DatagramSocket host = socket();
        LanProvider player =
            LanStore.local()
                .window(Duration.ofMillis(900))
                .ask(List.of((InetSocketAddress) host.getLocalSocketAddress()))
                .build()) {
      CompletionStage<SessionPage> page = player.find(7, SessionQuery.ANY);
      receive(host);
      DatagramPacket again = receive(host);
      long nonce = LanWire.readQuery(bytesOf(again)).nonce();
      Session unasked = session("unasked", DUEL.settings());
      send(host, new byte[5], again.getSocketAddress());
      send(
          host,
          LanWire.write(new LanWire.Reply(nonce + 1, unasked, false)),
          again.getSocketAddress());
      send(host, LanWire.write(new LanWire.Reply(nonce, DUEL, false)), again.getSocketAddress());
      assertThat(await(page).sessions()).extracting(Session::id).containsExactly(DUEL.id());
    }
  }

  @Test
  void damagedDatagramsAreDroppedOrReadButNeverThrow() {
    Random random = new Random(1);
    byte[] reply =
        LanWire.write(
            new LanWire.Reply(
                1, DUEL.withSettings(DUEL.settings().withAttribute("map", "docks")), true));
    int read = 0;
    for (int i = 0; i < 20_000; i++) {
      byte[] damaged = Arrays.copyOf(reply, i % 4 == 0 ? random.nextInt(1, 200) : reply.length);
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      read += LanWire.readReply(ByteBuffer.wrap(damaged), LOOPBACK) == null ? 0 : 1;
    }
    assertThat(read).isBetween(1, 19_999);
  }

  @Test
  void aPortInUseIsNamedAndBindsOnceItIsFree() throws IOException {
    int port;
    try (DatagramSocket taken = socket()) {
      port = taken.getLocalPort();
      try (LanProvider host = LanStore.local().ports(port, port).build()) {
        assertThatThrownBy(() -> await(host.publish(DUEL, Set.of())))
            .hasCauseInstanceOf(SessionException.class)
            .hasMessageContaining(":" + port)
            .hasMessageNotContaining("/");
      }
    }
    for (int i = 0; i < 100; i++) {
      try (LanProvider host = LanStore.local().ports(port, port).build()) {
        await(host.publish(DUEL, Set.of()));
        assertThat(host.localAddress().getPort()).isEqualTo(port);
      }
    }
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().equals("ghostline-lan-host"));
  }

  @Test
  void closingEndsASearch() throws IOException {
    try (DatagramSocket silent = socket()) {
      LanProvider player =
          LanStore.local()
              .window(Duration.ofHours(1))
              .ask(List.of((InetSocketAddress) silent.getLocalSocketAddress()))
              .build();
      CompletableFuture<SessionPage> page = player.find(7, SessionQuery.ANY).toCompletableFuture();
      receive(silent);
      player.close();
      assertThatThrownBy(page::join).hasMessageContaining("closed");
    }
  }

  @Test
  void aNetworkEndsAtItsPrefix() throws IOException {
    InetAddress own = literal("198.51.100.1");
    assertThat(LocalNetworks.sharePrefix(own, literal("198.51.100.127"), 25)).isTrue();
    assertThat(LocalNetworks.sharePrefix(own, literal("198.51.100.128"), 25)).isFalse();
    assertThat(LocalNetworks.sharePrefix(own, literal("2001:db8::1"), 25)).isFalse();
  }
}
