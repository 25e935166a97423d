package dev.ghostline.fleet;

import static dev.ghostline.fleet.TestFleet.session;
import static dev.ghostline.fleet.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionSettings;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** How long one account can keep slots that it does not use. */
@EnabledIf(TestFleet.NEEDS_REDIS)
class ReservationsTest {
  private static final Duration SHORT = Duration.ofMillis(200);
  private static final Duration LONG = Duration.ofMinutes(5);

  private final TestFleet fleet = new TestFleet();
  private final Directory directory = fleet.directory.directory;

  @AfterEach
  void close() throws Exception {
    fleet.close();
  }

  private Session solo() {
    Session session = session(SessionSettings.of("solo", 1));
    directory.publish(session, Set.of(), LONG);
    return session;
  }

  /** Returns null if the slot is held. */
  private Kind refusal(String player, Session session, Duration hold) {
    try {
      directory.reserve(session.id(), player, hold);
      return null;
    } catch (SessionException e) {
      return e.kind();
    }
  }

  private void visit(String player, Session session) {
    directory.publish(session.withPlayers(1), Set.of(player), LONG);
    directory.publish(session, Set.of(), LONG);
  }

  @Test
  void renewingEndsAndTheSlotGoesToAnother() {
    Session solo = solo();
    until(() -> refusal("eve", solo, SHORT) == Kind.BUSY);
    until(() -> refusal("eve", solo, SHORT), () -> refusal("ada", solo, LONG) == null);
    assertThat(refusal("eve", solo, SHORT)).isEqualTo(Kind.FULL);
  }

  @Test
  void neitherChangingSessionsNorShortVisitsEarnMoreTime() {
    Session visited = solo();
    long startNs = System.nanoTime();
    int[] held = {0};
    until(
        () -> {
          held[0] += refusal("eve", solo(), SHORT) == null ? 1 : 0;
          refusal("eve", visited, SHORT);
          visit("eve", visited);
        },
        () -> held[0] == 6);
    // Four are saved up, and each further one takes four times its length to earn. Redis counts in
    // whole milliseconds.
    assertThat(Duration.ofNanos(System.nanoTime() - startNs))
        .isGreaterThan(SHORT.multipliedBy(2 * 4).minusMillis(2));
  }

  @Test
  void quickRetriesCostNextToNothing() {
    Session solo = solo();
    for (int i = 0; i < 100; i++) {
      assertThat(refusal("ada", solo, LONG)).isNull();
    }
  }

  @Test
  void aPlayerWhoArrivesOrWhoseSessionEndsCanGoOnToAnyNumberOfOthers() {
    for (int i = 0; i < 40; i++) {
      Session solo = solo();
      assertThat(refusal("ada", solo, LONG)).isNull();
      if (i % 2 == 0) {
        visit("ada", solo);
      } else {
        directory.withdraw(List.of(solo.id()));
      }
    }
  }

  @Test
  void aPlayerWhoIsOutOfTimeStillReturnsToTheirOwnMatch() {
    Session own = solo();
    directory.publish(own.withPlayers(1), Set.of("eve"), LONG);
    Session other = solo();
    until(() -> refusal("eve", other, SHORT) == Kind.BUSY);
    assertThat(refusal("eve", own, SHORT)).isNull();
  }
}
