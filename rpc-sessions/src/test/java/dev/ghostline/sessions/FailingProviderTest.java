package dev.ghostline.sessions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.testing.SimulatedGame;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Providers, executors and transports of the game's that fail or throw. */
@Timeout(30)
class FailingProviderTest {
  private static final Schema SCHEMA = Schema.of();
  private static final SessionSettings DUEL = SessionSettings.of("duel", 2);

  private final Error bug = new NoClassDefFoundError("a bug");
  private final SessionException notUp =
      new SessionException(Kind.UNAVAILABLE, "not up yet", new ConnectException());

  private final class Provider implements SessionProvider {
    final Semaphore publications = new Semaphore(0);
    final Semaphore withdrawals = new Semaphore(0);
    volatile CompletableFuture<Void> written = CompletableFuture.completedFuture(null);
    volatile boolean isBroken;
    volatile boolean isClosed;

    private <T> CompletionStage<T> unlessBroken(CompletionStage<T> answer) {
      if (isBroken) {
        throw bug;
      }
      return answer;
    }

    @Override
    public CompletionStage<Void> publish(Session session, Set<String> identities) {
      publications.release();
      return unlessBroken(written);
    }

    @Override
    public CompletionStage<Void> withdraw(String sessionId) {
      withdrawals.release();
      return unlessBroken(written);
    }

    @Override
    public CompletionStage<SessionPage> find(long schemaHash, SessionQuery query) {
      return unlessBroken(new ScriptedProvider().page);
    }

    @Override
    public CompletionStage<Reservation> reserve(Session session) {
      return unlessBroken(CompletableFuture.completedFuture(new Reservation(session, null)));
    }

    @Override
    public void close() {
      isClosed = true;
    }
  }

  private final SimulatedGame game = new SimulatedGame(SCHEMA);
  private final Provider provider = new Provider();
  private Sessions sessions = withTimeout(Duration.ofMinutes(1));

  private Sessions withTimeout(Duration timeout) {
    return Sessions.builder(SCHEMA).provider(provider).timeout(timeout).build();
  }

  @AfterEach
  void close() {
    sessions.close();
    game.close();
  }

  private SessionException failureOf(CompletableFuture<?> result) {
    return catchThrowableOfType(SessionException.class, () -> sessions.await(result));
  }

  private Session create() throws InterruptedException {
    return sessions.await(sessions.create(game.server(), DUEL));
  }

  @Test
  void creatingWaitsForAProviderThatIsNotUpYet() throws InterruptedException {
    provider.written = CompletableFuture.failedFuture(notUp);
    CompletableFuture<Session> created = sessions.create(game.server(), DUEL);
    provider.publications.acquire(2);
    provider.written = CompletableFuture.completedFuture(null);
    assertThat(sessions.await(created)).isEqualTo(sessions.hosted());
  }

  @Test
  void whenTheTimeIsUpTheProvidersOwnFailureIsGivenAndNoSessionIsLeft() {
    sessions.close();
    sessions = withTimeout(Duration.ofSeconds(1));
    provider.written = CompletableFuture.failedFuture(notUp);
    assertThat(failureOf(sessions.create(game.server(), DUEL))).isSameAs(notUp);
    assertThat(sessions.hosted()).isNull();
  }

  @Test
  void anyOtherFailureEndsTheCreationAtOnce() {
    provider.written = CompletableFuture.failedFuture(new IOException("wrong password"));
    assertThat(failureOf(sessions.create(game.server(), DUEL))).hasMessage("wrong password");
    assertThat(provider.publications.availablePermits()).isOne();
  }

  @Test
  void aTimeoutMayBeEndless() throws InterruptedException {
    sessions.close();
    sessions = withTimeout(ChronoUnit.FOREVER.getDuration());
    assertThat(create()).isEqualTo(sessions.hosted());
  }

  @Test
  void anErrorFromTheProviderFailsTheFutureAndLeavesNoSession() {
    provider.isBroken = true;
    assertThat(failureOf(sessions.find(SessionQuery.ANY))).hasCause(bug);
    assertThat(failureOf(sessions.create(game.server(), DUEL))).hasCause(bug);
    assertThat(sessions.hosted()).isNull();
  }

  @Test
  void playersComeAndGoAndTheProviderIsClosedThoughItThrows() throws InterruptedException {
    create();
    provider.isBroken = true;
    game.join().close();
    game.join();
    game.run(Duration.ofSeconds(1));
    assertThat(sessions.hosted().players()).isOne();
    sessions.close();
    assertThat(provider.isClosed).isTrue();
  }

  @Test
  void aSessionStillEndsWithItsServerAfterAWithdrawalHasThrown() throws InterruptedException {
    for (int i = 0; i < 2; i++) {
      try (SimulatedGame match = new SimulatedGame(SCHEMA)) {
        provider.isBroken = false;
        sessions.await(sessions.create(match.server(), DUEL));
        provider.isBroken = true;
      }
      provider.withdrawals.acquire();
    }
    assertThat(sessions.hosted()).isNull();
  }

  @Test
  void anErrorFromTheTransportFailsThatJoinAlone() throws InterruptedException {
    CompletableFuture<NetClient> join =
        sessions.join(
            create(),
            NetClient.builder(SCHEMA),
            () -> {
              throw bug;
            });
    CompletableFuture<SessionPage> search = sessions.find(SessionQuery.ANY);
    sessions.poll();
    assertThat(search).isCompleted();
    assertThat(failureOf(join)).hasCause(bug);
  }

  @Test
  void anExecutorThatThrowsLosesNoResult() {
    sessions.deliverOn(
        task -> {
          throw bug;
        });
    assertThat(sessions.find(SessionQuery.ANY)).isCompleted();
  }
}
