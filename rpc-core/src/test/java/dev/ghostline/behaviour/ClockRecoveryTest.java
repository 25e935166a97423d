package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The client's estimate of the server's time, and the round trip, after a mishap. */
class ClockRecoveryTest {
  private static final int SEEDS = Integer.getInteger("clockSeeds", 3);

  private SimulatedGame game;
  private NetClient client;
  private int jitterMs;

  /** The most by which the estimate's advance in a tick has differed from the server's. */
  private double largestStepMs;

  @AfterEach
  void close() {
    if (game != null) {
      game.close();
    }
  }

  private void start(long seed, int upMs, int downMs, int jitterMs, double clockRate) {
    close();
    this.jitterMs = jitterMs;
    game = new SimulatedGame(new SimulatedNetwork(seed), Schema.of(), NetServer.Builder::plaintext);
    client = game.connect(NetClient.builder(Schema.of()).plaintext(), game.network().open());
    game.transportOf(client).setClockRate(clockRate);
    setRoute(upMs, downMs, 0.02);
    game.awaitJoin(client);
  }

  private void setRoute(int upMs, int downMs, double loss) {
    LinkFaults line = LinkFaults.NONE.withJitter(Duration.ofMillis(jitterMs)).withLoss(loss);
    SimulatedTransport near = game.transportOf(client);
    SimulatedTransport far = game.transportOf(game.server());
    game.network().setFaults(near, far, line.withDelay(Duration.ofMillis(upMs)));
    game.network().setFaults(far, near, line.withDelay(Duration.ofMillis(downMs)));
  }

  /** Also checks that the game's clock never runs backward. */
  private double worstErrorMs(double seconds) {
    double worstMs = 0;
    largestStepMs = 0;
    for (int step = 0; step < seconds * 60; step++) {
      double before = client.world().serverTime();
      double beforeMs = errorMs();
      game.step();
      assertThat(client.world().serverTime()).isGreaterThanOrEqualTo(before);
      worstMs = Math.max(worstMs, Math.abs(errorMs()));
      largestStepMs = Math.max(largestStepMs, Math.abs(errorMs() - beforeMs));
    }
    return worstMs;
  }

  private double errorMs() {
    return 1000 * (client.world().timing().estimate() - game.server().world().serverTime());
  }

  @ParameterizedTest
  @CsvSource({
    // one way before and after in ms, seconds before, jitter ms, the client's clock rate
    "50, 200, 10, 0, 1",
    "50, 200, 10, 20, 1",
    "50, 200, 60, 20, 1.01",
    "50, 200, 3, 20, 0.99",
    "50, 200, 1, 5, 1",
    "75, 100, 30, 20, 1",
    "20, 500, 30, 5, 1.001",
    "200, 50, 10, 0, 1",
    "200, 50, 60, 20, 0.99",
    "100, 75, 30, 20, 1.01"
  })
  void aChangeOfRouteLeavesTheClockWithin25Ms(
      int beforeMs, int afterMs, int seconds, int jitterMs, double clockRate) {
    double worstMs = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
      start(seed, beforeMs, beforeMs, jitterMs, clockRate);
      worstErrorMs(seconds);
      setRoute(afterMs, afterMs, 0.02);
      worstMs = Math.max(worstMs, worstErrorMs(120));
    }
    System.out.printf("one way %d to %d ms: clock off by %.1f ms%n", beforeMs, afterMs, worstMs);
    assertThat(worstMs).isLessThan(25);
  }

  @ParameterizedTest
  @CsvSource({"350, 50, 1", "50, 350, 1", "350, 50, 1.01", "100, 300, 0.99"})
  void aRouteThatGetsLongerOneWayMovesTheClockSlowlyByHalfTheDifference(
      int upMs, int downMs, double clockRate) {
    start(1, 50, 50, 10, clockRate);
    worstErrorMs(30);
    setRoute(upMs, downMs, 0.02);

    assertThat(worstErrorMs(40)).isLessThan(25);
    assertThat(largestStepMs).isLessThan(5);
    assertThat(worstErrorMs(180)).isLessThan(Math.abs(upMs - downMs) / 2.0 + 5);
    assertThat(largestStepMs).isLessThan(5);

    setRoute(50, 50, 0.02);
    worstErrorMs(1);
    assertThat(worstErrorMs(60)).isLessThan(25);
  }

  @ParameterizedTest
  @CsvSource({
    // who, ms, whether datagrams wait for it, jitter ms, the client's clock rate
    "server, 5000, true, 0, 1",
    "server, 5000, true, 20, 1.01",
    "server, 5000, false, 20, 1",
    "server, 1000, true, 20, 0.99",
    "server, 300, false, 5, 1",
    "server, 100, true, 5, 1",
    "server, 50, true, 0, 1",
    "client, 5000, true, 0, 1",
    "client, 5000, true, 20, 0.99",
    "client, 5000, false, 20, 1",
    "client, 1000, false, 20, 1.01",
    "client, 300, true, 5, 1",
    "client, 100, false, 5, 1",
    "client, 50, true, 0, 1"
  })
  void halfASecondAfterASleepTheClockAndTheRoundTripAreRight(
      String who, int sleepMs, boolean datagramsWait, int jitterMs, double clockRate) {
    double worstMs = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
      start(seed, 75, 75, jitterMs, clockRate);
      PlayerController player = game.playerOf(client);
      worstErrorMs(10.03 * (1 + seed % 3));
      NetEndpoint sleeper = who.equals("server") ? game.server() : client;
      setRoute(75, 75, datagramsWait ? 0.02 : 1);
      setAsleep(sleeper, true, 1e-9);
      worstErrorMs(sleepMs / 1000.0);
      setAsleep(sleeper, false, sleeper == client ? clockRate : 1);
      setRoute(75, 75, 0.02);
      worstErrorMs(0.5);

      // A sample that is only a few milliseconds short passes for noise.
      double leastSeconds = (150 - 2 * jitterMs - 10) / 1000.0;
      assertThat(player.minRoundTrip()).isGreaterThan(leastSeconds);
      assertThat(player.roundTrip()).isBetween(leastSeconds, 0.19);
      assertThat(client.controller().minRoundTrip()).isGreaterThan(leastSeconds);
      assertThat(client.controller().roundTrip()).isBetween(leastSeconds, 0.19);
      worstMs = Math.max(worstMs, worstErrorMs(60));
    }
    System.out.printf("%s asleep for %d ms: clock off by %.1f ms%n", who, sleepMs, worstMs);
    // The history is a few packets long, and each may be off by the jitter.
    assertThat(worstMs).isLessThan(10 + jitterMs);
  }

  private void setAsleep(NetEndpoint sleeper, boolean asleep, double clockRate) {
    game.setStalled(sleeper, asleep);
    game.transportOf(sleeper).setPaused(asleep);
    game.transportOf(sleeper).setClockRate(clockRate);
  }
}
