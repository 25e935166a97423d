package dev.ghostline.fleet;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.AcceptedBuilds;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.ServerKey;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.HostedWire;
import dev.ghostline.sessions.internal.HostedWire.Letter;
import dev.ghostline.sessions.internal.nat.Candidates;
import dev.ghostline.sessions.internal.nat.Offer;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The routes themselves, with no sockets and in virtual time. */
class MeetingPointTest {
  private static final InetSocketAddress HOST = new InetSocketAddress("192.0.2.1", 7777);
  private static final InetSocketAddress GUEST = new InetSocketAddress("198.51.100.1", 5000);
  private static final InetSocketAddress RELAY = new InetSocketAddress("203.0.113.1", 3478);
  private static final ServerIdentity KEY = ServerKey.generate().identity();

  private final AtomicLong clock = new AtomicLong();
  private final RelayAccounts accounts = new RelayAccounts(RELAY, "a secret for tests");
  private final MeetingPoint point =
      new MeetingPoint(
          new MemoryMeetings(clock::get), StunService.elsewhere(RELAY), accounts, Runnable::run);
  private final String secret = HostedWire.newSecret();

  @AfterEach
  void close() {
    point.close();
  }

  private Form post(String route, Form request, InetSocketAddress from) {
    Caller caller = new Caller(from.getHostString(), from.getAddress());
    return Form.parse(point.actionOf("POST /" + route).apply(request, caller).body());
  }

  private String publish(String id, String hostSecret, boolean relayOnly) {
    Session session =
        new Session(id, HomeLobby.DUEL, 1, ServerKey.generate().identity(), RELAY, 0, false, null);
    Form game =
        HostedWire.write(
            new HostedWire.Game(session, new Candidates(List.of(HOST), RELAY), false, false, true));
    String line = game.toString().replace("relayOnly=false", "relayOnly=" + relayOnly);
    return post(HostedWire.GAMES, Form.parse(line).put("secret", hostSecret), HOST).text("code");
  }

  private Form lookUp(String code, InetSocketAddress from) {
    return post(HostedWire.LOOKUPS, new Form().put("code", code), from);
  }

  private Form offer(String id, InetSocketAddress from) {
    Offer offer = new Offer(HostedWire.newSecret(), 1, new Candidates(List.of(from), RELAY));
    return post(HostedWire.OFFERS, HostedWire.write(offer).put("id", id), from);
  }

  private Letter letterOf(String id, String hostSecret, InetSocketAddress from) {
    offer(id, from);
    return HostedWire.readLetter(
        post(HostedWire.MAIL, new Form().put("id", id).put("secret", hostSecret), HOST));
  }

  private void pass(Duration time) {
    clock.addAndGet(time.toNanos());
  }

  @Test
  void aCodeExpiresWithItsHostAndLaterIsUnknown() {
    String code = publish("game", secret, false);
    pass(Duration.ofSeconds(14));
    assertThat(HostedWire.readGame(lookUp(code, GUEST)).candidates().direct())
        .containsExactly(HOST);
    pass(Duration.ofSeconds(2));
    assertThatThrownBy(() -> lookUp(code, GUEST)).hasMessageContaining("The host has gone");
    pass(Duration.ofMinutes(10));
    assertThatThrownBy(() -> lookUp(code, GUEST)).hasMessageContaining("No game has the code");
  }

  @Test
  void onlyItsHostChangesAGameOrReadsItsMailEvenAfterALapse() {
    String code = publish("game", secret, false);
    String other = HostedWire.newSecret();
    Form stranger = new Form().put("id", "game").put("secret", other);
    offer("game", GUEST);

    assertThatThrownBy(() -> post(HostedWire.MAIL, stranger, GUEST))
        .hasMessageContaining("No such");
    post(HostedWire.WITHDRAWALS, stranger, GUEST);
    assertThat(lookUp(code, GUEST).text("id")).isEqualTo("game");
    pass(Duration.ofMinutes(1));
    assertThatThrownBy(() -> publish("game", other, false)).hasMessageContaining("Another host");
    assertThat(publish("game", secret, false)).isEqualTo(code);
  }

  @Test
  void withTheRelayAloneNeitherEndIsToldTheOthersAddress() {
    String open = HostedWire.newSecret();
    publish("open", open, false);
    assertThat(letterOf("open", open, GUEST).source()).isEqualTo(GUEST.getAddress());

    String code = publish("hidden", secret, true);
    assertThat(HostedWire.readGame(lookUp(code, GUEST)).candidates())
        .isEqualTo(new Candidates(List.of(), RELAY));
    Letter letter = letterOf("hidden", secret, GUEST);
    assertThat(letter.offer().candidates().direct()).isEmpty();
    assertThat(letter.source().getHostAddress()).startsWith("fd");
    assertThat(letterOf("hidden", secret, new InetSocketAddress(GUEST.getAddress(), 1)).source())
        .isEqualTo(letter.source());
    assertThat(letterOf("hidden", secret, HOST).source()).isNotEqualTo(letter.source());
  }

  @Test
  void guessesGamesAndOffersAreLimitedByAddress() {
    for (int i = 0; i < 10; i++) {
      InetSocketAddress sameNetwork = new InetSocketAddress("2001:db8::" + i, 1);
      assertThatThrownBy(() -> lookUp("CCCCCCCCC", sameNetwork)).hasMessageContaining("No game");
    }
    InetSocketAddress guesser = new InetSocketAddress("2001:db8::ff", 1);
    assertThatThrownBy(() -> lookUp("CCCCCCCCC", guesser)).hasMessageContaining("Too many wrong");
    assertThatThrownBy(() -> lookUp("CCCCCCCCC", GUEST)).hasMessageContaining("No game");
    pass(Duration.ofSeconds(6));
    assertThatThrownBy(() -> lookUp("CCCCCCCCC", guesser)).hasMessageContaining("No game");

    for (int i = 0; i < 30; i++) {
      publish("game" + i, HostedWire.newSecret(), false);
      for (int offers = 0; offers < 3; offers++) {
        offer("game" + i, GUEST);
      }
    }
    assertThatThrownBy(() -> publish("more", secret, false)).hasMessageContaining("too many games");
    assertThatThrownBy(() -> offer("game0", GUEST)).hasMessageContaining("joins too often");
  }

  private static Session requiring(String id, int mods, int versions) {
    Set<Long> hashes =
        LongStream.range(0, versions).map(i -> Long.MIN_VALUE + i).boxed().collect(toSet());
    return new Session(
        id,
        HomeLobby.DUEL,
        1,
        KEY,
        RELAY,
        0,
        false,
        null,
        new AcceptedBuilds(Set.of(), Collections.nCopies(mods, hashes)),
        /* code= */ null);
  }

  private void publish(Session session, boolean isPublic) {
    Form game =
        HostedWire.write(new HostedWire.Game(session, Candidates.NONE, isPublic, false, true));
    post(HostedWire.GAMES, game.put("secret", HostedWire.newSecret()), HOST);
  }

  /** A client refuses an answer of over 1 MiB, and a page has up to 200 games. */
  @Test
  void noPublicGameIsSoLargeThatAPageOfThemCannotBeRead() {
    publish(requiring("modded", 200, 1), true);
    publish(requiring("private", 200, 3), false);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> publish(requiring("huge", 200, 3), true))
        .withMessageContaining("too large for the public list");
  }

  @Test
  void gamesThatGrowOrAreListedCountAgainstTheMemory() {
    MemoryMeetings store = new MemoryMeetings(clock::get);
    Duration life = Duration.ofSeconds(15);
    String large = "x".repeat(16_000);
    IntStream.range(0, 10_000).forEach(i -> store.claim("game " + i, "host", "", life));
    assertThatThrownBy(
            () ->
                IntStream.range(0, 10_000)
                    .forEach(i -> store.claim("game " + i, "host", large, life)))
        .hasMessageContaining("is full");
    assertThat(store.claim("game 0", "host", large, life)).as("a renewal").isTrue();

    pass(life);
    assertThatThrownBy(
            () ->
                IntStream.range(0, 3000).forEach(i -> store.list(requiring("g" + i, 200, 1), life)))
        .hasMessageContaining("is full");
    store.list(requiring("g0", 200, 1), life);
  }

  @Test
  void aPlayersCredentialsLastSixToSevenHoursUnderOneName() {
    Instant now = Instant.parse("2030-01-01T10:30:00Z");
    String[] parts = accounts.issueTo("ada", now).username().split(":", -1);

    assertThat(Instant.ofEpochSecond(Long.parseLong(parts[0]))).isEqualTo("2030-01-01T17:00:00Z");
    assertThat(accounts.issueTo("ada", now.plusSeconds(7200)).username()).endsWith(parts[1]);
    assertThat(accounts.issueTo("bob", now).username()).doesNotEndWith(parts[1]);
    assertThatIllegalArgumentException().isThrownBy(() -> new RelayAccounts(RELAY, "short"));
  }
}
