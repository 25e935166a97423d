package dev.ghostline.fleet;

import static dev.ghostline.fleet.Waiting.await;
import static dev.ghostline.fleet.Waiting.failureOf;
import static dev.ghostline.fleet.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ghostline.sessions.SessionException;
import dev.ghostline.testing.SimulatedGame;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AgonesTest {
  private static final Duration PERIOD = Duration.ofMillis(5);

  private final SimulatedGame game = new SimulatedGame(TestFleet.SCHEMA);
  private final MockSidecar sidecar = new MockSidecar();
  private final Agones agones =
      new Agones(game.server(), new Sidecar(sidecar.port(), Duration.ofSeconds(30)), PERIOD);

  @AfterEach
  void close() {
    agones.close();
    sidecar.close();
    game.close();
  }

  /** Lets twenty health periods pass, as counted by the reports of another server that ticks. */
  private static void letPeriodsPass() {
    try (SimulatedGame other = new SimulatedGame(TestFleet.SCHEMA);
        MockSidecar clock = new MockSidecar()) {
      Agones reporter =
          new Agones(other.server(), new Sidecar(clock.port(), Duration.ZERO), PERIOD);
      until(other::step, () -> clock.healthReports() >= 20);
      reporter.close();
    }
  }

  @Test
  void readyAndHealthComeOnlyFromAGameThreadThatTicks() {
    letPeriodsPass();
    assertThat(sidecar.states()).isEmpty();
    assertThat(sidecar.healthReports()).isZero();

    until(game::step, () -> sidecar.healthReports() >= 3 && !sidecar.states().isEmpty());
    int beforeTheStall = sidecar.healthReports();
    letPeriodsPass();
    // One may have been under way, and the last tick earned another.
    assertThat(sidecar.healthReports()).isLessThanOrEqualTo(beforeTheStall + 2);

    until(game::step, () -> sidecar.healthReports() > beforeTheStall + 5);
    assertThat(sidecar.states()).containsExactly("/ready");
  }

  @Test
  void aLateSidecarHearsEachStateOnceAndInOrder() {
    sidecar.isUp = false;
    CompletableFuture<Void> allocated = agones.allocate();
    until(game::step, () -> sidecar.refused.get() > 3);
    sidecar.isUp = true;
    await(allocated);
    await(agones.allocate());
    game.server().close();
    until(() -> sidecar.states().contains("/shutdown"));
    agones.close();
    assertThat(sidecar.states()).containsExactly("/ready", "/allocate", "/shutdown");
    until(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("ghostline-agones")));
  }

  @Test
  void aFailedReadyIsNotRepeatedAfterTheAllocation() {
    try (SimulatedGame other = new SimulatedGame(TestFleet.SCHEMA);
        Agones hasty =
            new Agones(other.server(), new Sidecar(sidecar.port(), Duration.ZERO), PERIOD)) {
      sidecar.isUp = false;
      failureOf(hasty.allocate());
      sidecar.isUp = true;
      await(hasty.allocate());
      until(other::step, () -> sidecar.healthReports() > 2);
    }
    assertThat(sidecar.states()).containsExactly("/allocate", "/shutdown");
  }

  @Test
  void nothingFollowsTheShutdown() {
    agones.close();
    game.step();
    assertThat(failureOf(agones.allocate()).kind()).isEqualTo(SessionException.Kind.CLOSED);
    assertThat(sidecar.states()).containsExactly("/shutdown");
  }

  @Test
  void thePublicAddressIsWaitedForAndChosenByName() {
    sidecar.gameServer =
        "{\"status\": {\"state\": \"Starting\", \"address\": \"\", \"ports\": []}}";
    CompletableFuture<InetSocketAddress> address = agones.publicAddress("game");
    until(() -> sidecar.reads.get() > 1);
    sidecar.gameServer =
        """
        {"object_meta": {"name": "arena-1", "generation": "1"}, "new": [1],
         "status": {"address": "node.invalid", "ports": [{"name": "voice", "port": 7001}, {"name": "game", "port": 7002}]}}
        """;
    assertThat(await(address)).isEqualTo(InetSocketAddress.createUnresolved("node.invalid", 7002));
    assertThat(failureOf(agones.publicAddress("typo")))
        .hasMessageContaining("typo, only [voice, game]");
  }

  @Test
  void aSidecarThatNeverWorksIsNamed() {
    sidecar.isUp = false;
    try (Agones hasty =
        new Agones(game.server(), new Sidecar(sidecar.port(), Duration.ZERO), PERIOD)) {
      assertThat(failureOf(hasty.allocate()))
          .hasMessageContaining(":" + sidecar.port())
          .hasMessageContaining("/allocate answered 503");
    }
    sidecar.isUp = true;
  }

  @Test
  void theVariableSaysWhetherThereIsASidecar() {
    assertThat(Agones.attach(game.server(), null)).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Agones.attach(game.server(), "http"))
        .withMessageContaining("AGONES_SDK_HTTP_PORT");
  }
}
