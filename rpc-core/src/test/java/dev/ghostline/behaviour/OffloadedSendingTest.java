package dev.ghostline.behaviour;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.FaultyTransport;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A server that seals and sends on its transport's thread, which these tests play by hand. */
class OffloadedSendingTest {
  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private final Queue<Runnable> offloaded = new ArrayDeque<>();
  private final RuntimeException failure = new IllegalStateException("on purpose");
  private final List<Throwable> errors = new ArrayList<>();
  private String failingMethod = "";
  private final NetServer server =
      NetServer.builder(Schema.of(Chatter.class))
          .offloadSending()
          .listen(FaultyTransport.wrap(holdingTasks(network.bind(7777)), LinkFaults.NONE, 1));

  private Transport holdingTasks(Transport real) {
    return (Transport)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Transport.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals(failingMethod)) {
                failingMethod = "";
                throw failure;
              }
              if (method.getName().equals("offload")) {
                return offloaded.add((Runnable) arguments[0]);
              }
              return method.invoke(real, arguments);
            });
  }

  private void runOffloaded() {
    while (!offloaded.isEmpty()) {
      offloaded.remove().run();
    }
  }

  private void runUntil(NetClient client, BooleanSupplier condition) {
    for (int tick = 0; !condition.getAsBoolean(); tick++) {
      assertThat(tick).isLessThan(600);
      server.tick();
      runOffloaded();
      network.advance(Duration.ofMillis(16));
      client.tick();
    }
  }

  private Chatter join(NetClient client) {
    server.onError(errors::add);
    runUntil(client, client::isConnected);
    Chatter chatter = server.world().spawn(Chatter.class, server.players().get(0));
    runUntil(client, () -> !client.world().actors(Chatter.class).isEmpty());
    return chatter;
  }

  private NetClient remoteClient() {
    return Chatter.client().connect(network.open(), server.localAddress());
  }

  private static List<Integer> heardBy(NetClient client) {
    return client.world().actors(Chatter.class).get(0).heard;
  }

  @Test
  void packetsLeaveWhenTheOtherThreadRuns() {
    NetClient client = remoteClient();
    join(client).clientSay(7);
    server.tick();
    network.advance(Duration.ofMillis(16));
    client.tick();
    assertThat(heardBy(client)).isEmpty();

    runOffloaded();
    network.advance(Duration.ofMillis(16));
    client.tick();
    assertThat(heardBy(client)).containsExactly(7);
  }

  @Test
  void aLocalClientDoesNotWaitForIt() {
    NetClient host = server.connectLocal();
    join(host).clientSay(7);
    server.tick();
    host.tick();
    assertThat(heardBy(host)).containsExactly(7);
  }

  @Test
  void lastCallsAndTheGoodbyeLeaveOnCloseThoughItNeverRuns() {
    NetClient client = remoteClient();
    Chatter chatter = join(client);
    List<Integer> heard = heardBy(client);
    chatter.clientSay(1);
    server.tick();
    chatter.clientSay(2);
    server.close();
    network.advance(Duration.ofMillis(16));
    client.tick();

    assertThat(heard).containsExactly(1, 2);
    assertThat(requireNonNull(client.disconnectReason()).kind())
        .isEqualTo(DisconnectReason.Kind.SERVER_SHUTDOWN);
  }

  @Test
  void aFailureThereIsReportedAndCostsOnlyAPacket() {
    assertSurvivesAFailureOf("send");
  }

  @Test
  void withoutAThreadTheGameThreadSends() {
    assertSurvivesAFailureOf("offload");
  }

  private void assertSurvivesAFailureOf(String method) {
    NetClient client = remoteClient();
    Chatter chatter = join(client);
    failingMethod = method;
    chatter.clientSay(7);
    runUntil(client, () -> !heardBy(client).isEmpty());
    assertThat(heardBy(client)).containsExactly(7);
    assertThat(errors).containsExactly(failure);
  }

  @Test
  void aSimulatedGamePlaysTheSameWithAndWithoutIt() {
    assertThat(play(NetServer.Builder::offloadSending)).isEqualTo(play(builder -> {}));
  }

  /** What each client has heard and received, after each tick on a lossy line. */
  private static List<String> play(Consumer<NetServer.Builder> settings) {
    try (SimulatedGame game = Chatter.game(settings)) {
      List<NetClient> clients = Stream.generate(game::join).limit(20).toList();
      List<Chatter> chatters = clients.stream().map(each -> Chatter.spawnFor(game, each)).toList();
      game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(30)).withLoss(0.1));
      List<String> story = new ArrayList<>();
      for (int tick = 0; tick < 100; tick++) {
        for (Chatter chatter : chatters) {
          chatter.clientSay(tick);
        }
        game.step();
        for (int i = 0; i < clients.size(); i++) {
          Chatter copy = requireNonNull(game.copyOf(chatters.get(i), clients.get(i)));
          story.add(copy.heard.size() + " " + clients.get(i).stats().bytesReceived());
        }
      }
      return story;
    }
  }
}
