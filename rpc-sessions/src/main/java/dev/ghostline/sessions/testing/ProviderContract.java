package dev.ghostline.sessions.testing;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One clause of what every {@link SessionProvider} must do. Immutable; any thread.
 *
 * <pre>{@code
 * @ParameterizedTest
 * @MethodSource("dev.ghostline.sessions.testing.ProviderContract#clauses")
 * void keepsTheContract(ProviderContract clause) {
 *   clause.verify(new MyStore());
 * }
 * }</pre>
 */
public final class ProviderContract {
  /** Makes providers that share one list. A clause closes them, and sees only its own sessions. */
  public interface Store {
    /** A new provider, as a server would have. */
    SessionProvider newHost();

    /** A new provider, as another player would have, that can find all hosts so far. */
    SessionProvider newPlayer();
  }

  private static final SessionSettings DUEL = SessionSettings.of("duel", 2);
  private static final SessionQuery ALL = SessionQuery.ANY.includingUnjoinable();

  private final String name;
  private final Consumer<Trial> check;

  private ProviderContract(String name, Consumer<Trial> check) {
    this.name = name;
    this.check = check;
  }

  /** All the clauses. */
  public static List<ProviderContract> clauses() {
    return List.of(
        new ProviderContract("lists a session as it was published", ProviderContract::lists),
        new ProviderContract("carries the longest text unchanged", ProviderContract::carriesText),
        new ProviderContract("filters by schema, type and attributes", ProviderContract::filters),
        new ProviderContract("leaves out what cannot be joined", ProviderContract::hidesUnjoinable),
        new ProviderContract("pages without gaps or repeats", ProviderContract::pages),
        new ProviderContract("keeps the last of many changes", ProviderContract::keepsTheLast),
        new ProviderContract("forgets a withdrawn session", ProviderContract::withdraws),
        new ProviderContract("reserves, or says why not", ProviderContract::reserves),
        new ProviderContract("withdraws and refuses when closed", ProviderContract::closes));
  }

  /**
   * Checks this clause, and blocks meanwhile.
   *
   * @throws AssertionError if the store's providers break it
   */
  public void verify(Store store) {
    try (Trial trial = new Trial(store)) {
      check.accept(trial);
    }
  }

  @Override
  public String toString() {
    return name;
  }

  private static void lists(Trial trial) {
    Session first = trial.host(trial.session(DUEL.withAttribute("map", "docks")).withPlayers(1));
    Session second = trial.host(trial.session(SessionSettings.of("raid", 40)).asStarted());
    trial.expect(SessionQuery.ANY, first, second);
  }

  private static void carriesText(Trial trial) {
    String awkward = "ü&a=b%20+ \"*{}]'\\🎲";
    SessionSettings settings =
        SessionSettings.of(awkward + String.join("", Collections.nCopies(42, "t")), 65_535)
            .withAttribute(awkward, awkward)
            .withAttribute("e", "");
    for (char name = 'A'; name < 'O'; name++) {
      settings =
          settings.withAttribute(
              String.valueOf(name), String.join("", Collections.nCopies(25, "é")));
    }
    Session session = trial.host(trial.session(settings));
    trial.expect(
        SessionQuery.of(settings.matchType())
            .withAttribute(awkward, awkward)
            .withAttribute("e", ""),
        session);
  }

  private static void filters(Trial trial) {
    SessionSettings docks = DUEL.withAttribute("map", "docks");
    Session east = trial.host(trial.session(docks.withAttribute("region", "east")));
    Session west = trial.host(trial.session(docks.withAttribute("region", "west")));
    Session raid =
        trial.host(trial.session(SessionSettings.of("raid", 8).withAttribute("region", "east")));
    trial.host(trial.sessionOfAnotherBuild(docks));
    trial.expect(SessionQuery.of("duel"), east, west);
    trial.expect(SessionQuery.ANY.withAttribute("region", "east"), east, raid);
    trial.expect(
        SessionQuery.ANY.withAttribute("region", "east").withAttribute("map", "docks"), east);
    trial.expect(SessionQuery.ANY.withAttribute("map", "dock"));
  }

  private static void hidesUnjoinable(Trial trial) {
    Session open = trial.host(trial.session(DUEL.withJoinInProgress(false)));
    Session full = trial.host(trial.session(DUEL).withPlayers(2));
    Session locked = trial.host(trial.session(DUEL.withJoinInProgress(false)).asStarted());
    trial.expect(SessionQuery.ANY, open);
    trial.expect(ALL, open, full, locked);
  }

  private static void pages(Trial trial) {
    SessionProvider host = trial.newHost();
    List<Session> sessions = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      sessions.add(trial.session(DUEL));
      Trial.await(host.publish(sessions.get(i), Set.of()));
    }
    trial.expect(SessionQuery.ANY.withLimit(3), sessions.toArray(new Session[0]));
    SessionPage page = trial.find(SessionQuery.ANY.withLimit(4));
    Trial.require(
        page.sessions().size() == 4 && page.next() != null,
        "4 of 6 were asked for, but the page is " + page);
  }

  private static void keepsTheLast(Trial trial) {
    SessionProvider host = trial.newHost();
    Session session = trial.session(DUEL.withAttribute("map", "docks"));
    Trial.await(host.publish(session, Set.of()));
    for (int i = 0; i < 20; i++) {
      var unused = host.publish(session.withPlayers(i % 3), Set.of());
    }
    Session last = session.withSettings(DUEL.withAttribute("map", "mines")).withPlayers(1);
    Trial.await(host.publish(last, Set.of("ada")));
    trial.expect(SessionQuery.ANY.withAttribute("map", "mines"), last);
    trial.expect(ALL.withAttribute("map", "docks"));
  }

  private static void withdraws(Trial trial) {
    SessionProvider host = trial.newHost();
    Session kept = trial.session(DUEL);
    Session gone = trial.session(DUEL);
    Trial.await(host.publish(kept, Set.of()));
    var unused = host.publish(gone, Set.of());
    Trial.await(host.withdraw(gone.id()));
    Trial.await(host.withdraw("unknown"));
    trial.expect(ALL, kept);
    Trial.expectFailure(Kind.NOT_FOUND, trial.newPlayer().reserve(gone));
  }

  private static void reserves(Trial trial) {
    SessionProvider host = trial.newHost();
    Session session = trial.session(DUEL.withJoinInProgress(false));
    Trial.await(host.publish(session, Set.of()));
    Session reserved = Trial.await(trial.newPlayer().reserve(session)).session();
    Trial.requireSame(List.of(session), List.of(reserved.withPlayers(0)));
    Trial.await(host.publish(session.withPlayers(2), Set.of()));
    Trial.expectFailure(Kind.FULL, trial.newPlayer().reserve(session));
    Trial.await(host.publish(session.asStarted(), Set.of()));
    Trial.expectFailure(Kind.LOCKED, trial.newPlayer().reserve(session));
  }

  private static void closes(Trial trial) {
    SessionProvider host = trial.newHost();
    Session session = trial.session(DUEL);
    Trial.await(host.publish(session, Set.of()));
    host.close();
    trial.expect(ALL);
    Trial.expectFailure(Kind.CLOSED, host.publish(session, Set.of()));
    SessionProvider player = trial.newPlayer();
    player.close();
    Trial.expectFailure(Kind.CLOSED, player.find(session.schemaHash(), ALL));
    Trial.expectFailure(Kind.CLOSED, player.reserve(session));
  }
}
