package dev.ghostline.tests.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.fleet.LobbyService;
import dev.ghostline.fleet.RedisProvider;
import dev.ghostline.fleet.TicketIssuer;
import dev.ghostline.fleet.TicketKeys;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.inspector.Inspector;
import dev.ghostline.inspector.Snapshot;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.LanProvider;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.HttpProvider;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** A search finds the sessions that would accept the searcher's build. */
class SearchAcrossBuildsTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final Schema FIRST = Schema.of().withVersion("1");
  private static final Schema SECOND = Schema.of(Cart.class).withVersion("2");
  private static final Schema MODDED = SECOND.withMod("pets", Cat.class);

  @NetClass
  static class Cart extends Actor {}

  @NetClass
  static class Cat extends Actor {}

  private final ArrayDeque<AutoCloseable> opened = new ArrayDeque<>();
  private final Map<String, NetServer> servers = new HashMap<>();

  @AfterEach
  void close() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  private <T extends AutoCloseable> T own(T resource) {
    opened.push(resource);
    return resource;
  }

  private Transport onLoopback() {
    return NettyTransport.bind(ANY_PORT);
  }

  private Sessions sessions(Schema schema, SessionProvider provider) {
    return own(Sessions.builder(schema).provider(provider).timeout(Duration.ofSeconds(30)).build());
  }

  private void host(
      String name, Schema schema, Consumer<NetServer.Builder> settings, SessionProvider provider)
      throws InterruptedException {
    NetServer.Builder builder = NetServer.builder(schema);
    settings.accept(builder);
    NetServer server = own(builder.listen(onLoopback()));
    servers.put(name, server);
    Sessions sessions = sessions(schema, provider);
    sessions.await(
        sessions.create(server, SessionSettings.of("duel", 8).withAttribute("name", name)));
  }

  /** A page at a time, so that some hold only a session that requires a mod. */
  private static Map<String, Session> found(Sessions player) throws InterruptedException {
    Map<String, Session> found = new HashMap<>();
    for (SessionQuery query = SessionQuery.of("duel").withLimit(1); query != null; ) {
      SessionPage page = player.await(player.find(query));
      assertThat(page.sessions().isEmpty() && page.next() != null).isFalse();
      page.sessions()
          .forEach(session -> found.put(session.settings().attributes().get("name"), session));
      query = page.next();
    }
    return found;
  }

  private void check(Supplier<SessionProvider> newHost, Supplier<SessionProvider> newPlayer)
      throws InterruptedException {
    host("old", FIRST, server -> {}, newHost.get());
    host("strict", SECOND, server -> {}, newHost.get());
    host("lenient", MODDED, server -> server.alsoAccept(FIRST.describe()), newHost.get());
    host(
        "pets",
        MODDED,
        server -> server.alsoAccept(FIRST.describe()).requireMod("pets"),
        newHost.get());
    Sessions oldest = sessions(FIRST, newPlayer.get());
    Map<String, Session> forTheOldest = found(oldest);
    Map<String, Session> withTheMod = found(sessions(MODDED, newPlayer.get()));

    assertThat(forTheOldest).containsOnlyKeys("old", "lenient");
    assertThat(withTheMod).containsOnlyKeys("strict", "lenient", "pets");
    assertThat(found(sessions(FIRST.withMod("pets", Cat.class), newPlayer.get())))
        .containsOnlyKeys("old", "lenient", "pets");

    NetClient client =
        own(
            oldest.await(
                oldest.join(
                    forTheOldest.get("lenient"), NetClient.builder(FIRST), this::onLoopback)));
    while (!client.isConnected()) {
      assertThat(client.disconnectReason()).isNull();
      servers.get("lenient").tick();
      client.tick();
    }
    Sessions withoutTheMod = sessions(SECOND, newPlayer.get());
    assertThatThrownBy(
            () ->
                withoutTheMod.await(
                    withoutTheMod.join(
                        withTheMod.get("pets"), NetClient.builder(SECOND), this::onLoopback)))
        .hasMessageContaining("requires a mod");
  }

  private static LanProvider.Builder lan() {
    return LanProvider.builder().loopbackOnly().ports(0, 0).window(Duration.ofMillis(240));
  }

  @Test
  void onTheLan() throws InterruptedException {
    List<LanProvider> hosts = new ArrayList<>();
    check(
        () -> {
          hosts.add(lan().build());
          return hosts.get(hosts.size() - 1);
        },
        () -> lan().ask(hosts.stream().map(LanProvider::localAddress).toList()).build());
  }

  @Test
  void onTheLanWithMoreRequiredModsThanADatagramHolds() throws InterruptedException {
    Schema pack = SECOND;
    for (int i = 0; i < 200; i++) {
      pack = pack.withMod("mod" + i);
    }
    LanProvider host = lan().build();
    host(
        "pack",
        pack,
        server -> IntStream.range(0, 200).forEach(i -> server.requireMod("mod" + i)),
        host);

    assertThat(found(sessions(pack, lan().ask(List.of(host.localAddress())).build())))
        .containsOnlyKeys("pack");
    assertThat(found(sessions(SECOND, lan().ask(List.of(host.localAddress())).build()))).isEmpty();
  }

  @Test
  @EnabledIf("dev.ghostline.fleet.testing.LocalRedis#isAvailable")
  void inAFleet() throws Exception {
    LocalRedis redis = own(new LocalRedis());
    TicketIssuer issuer = new TicketIssuer(TicketKeys.generate().getPrivate());
    LobbyService lobby =
        own(
            LobbyService.builder(
                    own(RedisProvider.builder(redis.uri()).build()), issuer, Optional::of)
                .listen(ANY_PORT));
    URI uri = URI.create("http://localhost:" + lobby.localAddress().getPort());

    check(
        () -> RedisProvider.builder(redis.uri()).build(),
        () -> new HttpProvider(uri, () -> UUID.randomUUID().toString()));
  }

  @Test
  void theInspectorShowsEachPlayersBuild() {
    SimulatedGame game =
        own(
            new SimulatedGame(
                new SimulatedNetwork(1), MODDED, server -> server.alsoAccept(FIRST.describe())));
    Inspector inspector = Inspector.attach(game.server());
    game.awaitJoin(game.connect(NetClient.builder(FIRST), game.network().open()));
    game.join();
    game.run(Duration.ofSeconds(2));

    assertThat(inspector.snapshot().connections())
        .extracting(Snapshot.Connection::build)
        .containsExactly("1 (older)", "2 + pets");
  }
}
