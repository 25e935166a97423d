package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.ServerKey;
import dev.ghostline.testing.SimulatedGame;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the handshake gives away, and what it believes. */
class HandshakeTest {
  private static final SocketAddress STRANGER = new InetSocketAddress("10.9.9.9", 999);

  private final SimulatedGame game = Chatter.game(server -> {});
  private final Traffic traffic = new Traffic(game);

  @AfterEach
  void close() {
    game.close();
  }

  private List<byte[]> repliesTo(SocketAddress sender, byte[] datagram) {
    traffic.sent.clear();
    game.network().inject(sender, game.server().localAddress(), datagram);
    game.run(Duration.ofMillis(100));
    return traffic.to(sender);
  }

  private byte[] provenHello() {
    return Traffic.helloWith(repliesTo(STRANGER, Traffic.hello(1)).get(0));
  }

  private void assertOnlyACookie(List<byte[]> replies) {
    assertThat(replies).singleElement().matches(reply -> reply[0] == Traffic.COOKIE);
  }

  @Test
  void keysAreAgreedOnlyForAFreshCookieOfThatAddressAndKey() {
    assertOnlyACookie(repliesTo(STRANGER, Traffic.hello(1)));
    byte[] hello = provenHello();
    byte[] otherKey = hello.clone();
    otherKey[40]++;

    assertOnlyACookie(repliesTo(new InetSocketAddress("10.9.9.8", 999), hello));
    assertOnlyACookie(repliesTo(new InetSocketAddress("10.9.9.9", 998), hello));
    assertOnlyACookie(repliesTo(STRANGER, otherKey));
    assertThat(repliesTo(STRANGER, hello).get(0)[0]).isEqualTo(Traffic.WELCOME);
    game.run(Duration.ofSeconds(21));
    assertOnlyACookie(repliesTo(STRANGER, hello));
  }

  @Test
  void noReplyIsLargerThanWhatCausedIt() {
    byte[] proven = provenHello();
    byte[] otherVersion = Traffic.hello(2);
    otherVersion[5] = 9;
    int answered = 0;
    for (byte[] whole : List.of(Traffic.hello(3), proven, otherVersion)) {
      for (int length : new int[] {0, 1, 9, 16, 64, 191, 192, 1200}) {
        List<byte[]> replies = repliesTo(STRANGER, Arrays.copyOf(whole, length));
        answered += replies.size();

        assertThat(replies.stream().mapToInt(reply -> reply.length).sum())
            .isLessThanOrEqualTo(length);
      }
    }
    assertThat(answered).isEqualTo(6);
  }

  @Test
  void aDuplicateGetsTheSameReply() {
    byte[] hello = provenHello();

    assertThat(repliesTo(STRANGER, hello).get(0)).isEqualTo(repliesTo(STRANGER, hello).get(0));
  }

  @Test
  void aKeyOfSmallOrderGetsNoAnswer() {
    byte[] hello = Arrays.copyOf(Arrays.copyOf(Traffic.hello(1), 32), 192);
    System.arraycopy(repliesTo(STRANGER, hello).get(0), 9, hello, 16, 16);

    assertThat(repliesTo(STRANGER, hello)).isEmpty();
  }

  @Test
  void theLoginIsNeverReadable() {
    NetClient.Builder pinned =
        Chatter.client().pin(game.server().serverIdentity()).login("hunter2");
    NetClient client = game.awaitJoin(game.connect(pinned, game.network().open()));

    assertThat(client.serverIdentity()).isEqualTo(game.server().serverIdentity());
    assertThat(traffic.shows("hunter2")).isFalse();
  }

  @Test
  void aServerWithAnotherKeyIsSentNothingButHellos() {
    NetClient.Builder pinned =
        Chatter.client().pin(ServerKey.generate().identity()).login("hunter2");
    NetClient client = game.connect(pinned, game.network().open());
    game.runUntil(client::isClosed);

    assertThat(client.disconnectReason().kind()).isEqualTo(Kind.WRONG_KEY);
    assertThat(traffic.to(game.server().localAddress())).allMatch(sent -> sent[0] == Traffic.HELLO);
    assertThat(traffic.shows("hunter2")).isFalse();
  }

  @Test
  void aRejectionIsIgnoredWithoutTheNonceOrOnceKeysAreAgreed() {
    NetClient client = game.connect();
    SocketAddress address = game.transportOf(client).localAddress();
    game.step();
    byte[] reject = new byte[12];
    reject[0] = Traffic.REJECT;
    game.network().inject(game.server().localAddress(), address, reject);
    game.runUntil(() -> client.serverIdentity() != null);
    System.arraycopy(traffic.ofType(Traffic.HELLO).get(0), 8, reject, 1, 8);
    game.network().inject(game.server().localAddress(), address, reject);

    assertThat(game.awaitJoin(client).stats().datagramsRejected()).isEqualTo(2);
  }

  @Test
  void aForgedWelcomeDoesNotSpoilTheRealOne() {
    traffic.drops =
        sent -> {
          if (sent.bytes()[0] == Traffic.WELCOME) {
            byte[] forged = sent.bytes().clone();
            forged[20]++;
            game.network().inject(sent.from(), sent.to(), forged);
          }
          return false;
        };

    assertThat(game.join().stats().datagramsRejected()).isEqualTo(1);
  }

  @Test
  void rewritingTheModeDowngradesNobody() {
    try (SimulatedGame plain = Chatter.game(NetServer.Builder::plaintext)) {
      Traffic seen = new Traffic(plain);
      seen.drops =
          sent -> {
            if (sent.bytes()[0] == Traffic.HELLO) {
              sent.bytes()[7] = 1;
            }
            return false;
          };
      NetClient client = plain.connect(Chatter.client().login("hunter2"), plain.network().open());
      plain.runUntil(client::isClosed);

      assertThat(seen.ofType(Traffic.WELCOME)).isNotEmpty();
      assertThat(seen.ofType(Traffic.SEALED)).isEmpty();
      assertThat(client.disconnectReason().kind()).isEqualTo(Kind.TIMEOUT);
    }
  }

  @Test
  void plaintextWorksWhenBothChooseIt() {
    try (SimulatedGame plain = Chatter.game(NetServer.Builder::plaintext)) {
      Traffic seen = new Traffic(plain);
      NetClient.Builder builder = Chatter.client().plaintext().login("hunter2");

      assertThat(plain.awaitJoin(plain.connect(builder, plain.network().open())).serverIdentity())
          .isNull();
      assertThat(seen.shows("hunter2")).isTrue();
    }
  }

  @Test
  void replayedAndAlteredPacketsChangeNothing() {
    NetClient client = game.join();
    Chatter chatter = Chatter.spawnFor(game, client);
    traffic.sent.clear();
    traffic.drops = sent -> true;
    game.copyOf(chatter, client).serverWhisper(new byte[3]);
    game.step();
    traffic.drops = sent -> false;
    SocketAddress from = game.transportOf(client).localAddress();
    SocketAddress to = game.server().localAddress();
    byte[] packet = traffic.to(to).get(0);
    for (int bit = 0; bit < packet.length * 8; bit++) {
      byte[] altered = packet.clone();
      altered[bit / 8] ^= (byte) (1 << (bit % 8));
      game.network().inject(from, to, altered);
    }
    game.step();
    assertThat(chatter.blockSizes).isEmpty();

    game.network().inject(from, to, packet);
    game.network().inject(from, to, packet);
    game.run(Duration.ofMinutes(2));
    game.network().inject(from, to, packet);
    game.step();

    assertThat(chatter.blockSizes).containsExactly(3);
    assertThat(game.server().stats().datagramsRejected()).isEqualTo(packet.length * 8L + 2);
    assertThat(client.isConnected()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void dataMayOvertakeAnyLostPacketOfTheJoin(int lost) {
    game.server().onJoin(player -> game.server().world().spawn(Chatter.class, player).clientSay(7));
    traffic.drops = sent -> traffic.sent.size() == lost + 1;
    NetClient client = game.join();
    game.run(Duration.ofSeconds(1));

    assertThat(client.world().actors(Chatter.class).get(0).heard).containsExactly(7);
  }
}
