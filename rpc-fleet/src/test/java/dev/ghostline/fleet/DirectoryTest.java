package dev.ghostline.fleet;

import static dev.ghostline.fleet.TestFleet.SCHEMA;
import static dev.ghostline.fleet.TestFleet.session;
import static dev.ghostline.fleet.Waiting.await;
import static dev.ghostline.fleet.Waiting.failureOf;
import static dev.ghostline.fleet.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.testing.ProviderContract;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.Jedis;

@EnabledIf(TestFleet.NEEDS_REDIS)
class DirectoryTest {
  private static final SessionSettings DUEL = SessionSettings.of("duel", 2);
  private static final Duration LONG = Duration.ofMinutes(5);

  private final TestFleet fleet = new TestFleet();
  private final Directory directory = fleet.directory.directory;

  @AfterEach
  void close() throws Exception {
    fleet.close();
  }

  private Session publish(Session session, String... identities) {
    directory.publish(session, Set.of(identities), LONG);
    return session;
  }

  private List<Session> findAll(SessionQuery first) {
    List<Session> found = new ArrayList<>();
    for (SessionQuery query = first; query != null; ) {
      SessionPage page = directory.find(SCHEMA.hash(), query);
      found.addAll(page.sessions());
      query = page.next();
    }
    return found;
  }

  private int reserve(String player, Session session) {
    return await(fleet.player(player).reserve(session)).session().players();
  }

  private Kind refusal(String player, Session session) {
    return failureOf(fleet.player(player).reserve(session)).kind();
  }

  @ParameterizedTest
  @MethodSource("dev.ghostline.sessions.testing.ProviderContract#clauses")
  void keepsTheContract(ProviderContract clause) {
    clause.verify(fleet);
  }

  @Test
  void aPlayerHasOneSlotFromTheReservationToTheLeave() {
    Session duel = publish(session(DUEL));
    assertThat(reserve("ada", duel)).isOne();
    assertThat(reserve("ada", duel)).isOne();
    publish(duel.withPlayers(1), "ada");
    assertThat(reserve("bo", duel)).isEqualTo(2);
    assertThat(findAll(SessionQuery.ANY)).isEmpty();
    assertThat(refusal("cy", duel)).isEqualTo(Kind.FULL);
    assertThat(reserve("ada", duel)).isEqualTo(2);
    publish(duel);
    assertThat(findAll(SessionQuery.ANY)).containsExactly(duel.withPlayers(1));
  }

  @Test
  void anUnusedReservationLapses() {
    Session solo = session(SessionSettings.of("solo", 1));
    await(fleet.newHost(Duration.ofMillis(600)).publish(solo, Set.of()));
    assertThat(directory.reserve(solo.id(), "ada", Duration.ofMillis(50)).isFull()).isTrue();
    until(() -> findAll(SessionQuery.ANY).equals(List.of(solo)));
  }

  @Test
  void oneAccountCannotHoldSlotsEverywhere() {
    List<Session> held = List.of(session(DUEL), session(DUEL), session(DUEL));
    held.forEach(session -> reserve("eve", publish(session)));
    Session fourth = publish(session(DUEL));
    assertThat(refusal("eve", fourth)).isEqualTo(Kind.BUSY);
    publish(held.get(0).withPlayers(1), "eve");
    assertThat(reserve("eve", fourth)).isOne();
  }

  @Test
  void searchesAgreeWithAPlainFilterAlsoPastTheScriptsBudget() {
    Random random = new Random(1);
    List<Session> all = new ArrayList<>();
    for (int i = 0; i < 4400; i++) {
      // Each value is common, and some pairs are rare.
      SessionSettings settings =
          SessionSettings.of(i % 50 == 0 ? "raid" : "duel", 40)
              .withAttribute("map", "m" + i % 2)
              .withAttribute("region", "r" + (i + (random.nextInt(200) == 0 ? 1 : 0)) % 2);
      all.add(session(settings).withPlayers(random.nextInt(41)));
    }
    all.parallelStream().forEach(this::publish);
    SessionQuery rare = SessionQuery.ANY.withAttribute("map", "m0").withAttribute("region", "r1");
    for (SessionQuery query :
        List.of(
            rare,
            rare.includingUnjoinable().withLimit(2),
            SessionQuery.of("raid").withLimit(7),
            SessionQuery.of("duel").withAttribute("map", "m1").withLimit(200))) {
      assertThat(findAll(query).stream().map(Session::id).toList())
          .isNotEmpty()
          .isEqualTo(all.stream().filter(query::matches).map(Session::id).sorted().toList());
    }
  }

  @Test
  void deadAndWithdrawnSessionsLeaveNoKeys() {
    Session withdrawn = publish(session(DUEL.withAttribute("map", "docks")), "ada");
    publish(withdrawn.withSettings(DUEL.withAttribute("map", "mines")), "ada");
    directory.reserve(withdrawn.id(), "bo", Duration.ofMillis(1));
    directory.withdraw(List.of(withdrawn.id()));
    for (int i = 0; i < 100; i++) {
      directory.publish(
          session(DUEL.withAttribute("name", "n" + i)), Set.of("p" + i), Duration.ofMillis(100));
    }
    try (Jedis redis = new Jedis(fleet.redis.uri())) {
      until(() -> findAll(SessionQuery.ANY), () -> redis.dbSize() == 0);
    }
  }

  @Test
  void aProviderWithdrawsAllItsSessionsAsItCloses() {
    RedisProvider host = fleet.newHost();
    Stream.generate(() -> host.publish(session(DUEL), Set.of()))
        .limit(300)
        .toList()
        .forEach(Waiting::await);
    host.close();
    assertThat(findAll(SessionQuery.ANY)).isEmpty();
  }

  @Test
  void namespacesDoNotMeet() {
    publish(session(DUEL));
    RedisProvider other =
        fleet.own(RedisProvider.builder(fleet.redis.uri()).namespace("other").build());
    assertThat(await(other.find(SCHEMA.hash(), SessionQuery.ANY)).sessions()).isEmpty();
  }

  @Test
  void aBadSetUpIsNamedWithoutThePassword() {
    URI wrong = URI.create(fleet.redis.uri().toString().replaceFirst(":[^:@]*@", ":hunter2@"));
    assertThat(
            failureOf(
                fleet.own(RedisProvider.builder(wrong).build()).publish(session(DUEL), Set.of())))
        .hasMessageContainingAll(":" + wrong.getPort(), "WRONGPASS")
        .hasMessageNotContaining("hunter2");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                RedisProvider.builder(URI.create(wrong.toString().replace("redis:", "http:")))
                    .build())
        .withMessageContaining("redis://")
        .withMessageNotContaining("hunter2");
    Session everywhere =
        new Session(
            "id", DUEL, 1, session(DUEL).key(), new InetSocketAddress(7777), 0, false, null);
    assertThat(failureOf(fleet.directory.publish(everywhere, Set.of())))
        .hasMessageContaining("every address");
  }
}
