package dev.ghostline.gameplay.referee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real play at 20 updates a second, over 150 ms of round trip with 2% loss. */
class FootballTest {
  private static final Schema SCHEMA = Schema.of(Body.class, NetTransform.class);

  private final List<Double> errors = new ArrayList<>();
  private double delaySum;
  private long frames;
  private long bytes;

  @ParameterizedTest
  @ValueSource(ints = {20, 60})
  void isDrawnWithinFiveMillimetres(int tickHertz) {
    assumeTrue(!Football.TRACKS.isEmpty(), "Skipped: there is no " + Football.file());
    for (int seed = 1; seed <= 10; seed++) {
      play(seed, tickHertz, 0.02);
    }
    Collections.sort(errors);
    double p99 = errors.get(errors.size() * 99 / 100);
    System.out.printf(
        Locale.ROOT,
        "football at %d Hz: p99 %.1f mm, p99.9 %.1f mm, worst %.0f mm, delay %.0f ms, %.0f B/s%n",
        tickHertz,
        1000 * p99,
        1000 * errors.get(errors.size() * 999 / 1000),
        1000 * errors.get(errors.size() - 1),
        1000 * delaySum / frames,
        60.0 * bytes / frames);
    assertThat(p99).isLessThan(0.005);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 60})
  void withoutLossNoFrameIsOff(int tickHertz) {
    assumeTrue(!Football.TRACKS.isEmpty(), "Skipped: there is no " + Football.file());
    play(1, tickHertz, 0);
    assertThat(Collections.max(errors)).isLessThan(0.02);
  }

  private void play(int seed, int tickHertz, double loss) {
    SimulatedNetwork network = new SimulatedNetwork(seed);
    network.setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(75)).withLoss(loss));
    try (SimulatedGame game = new SimulatedGame(network, SCHEMA, server -> {})) {
      World world = game.server().world();
      NetClient client = game.join();
      game.playerOf(client).setViewPoint(50, 0, 34);
      List<Body> bodies = new ArrayList<>();
      for (List<Vector3f> track : Football.TRACKS) {
        bodies.add(world.spawn(Body.class, null, body -> body.transform.setPosition(track.get(0))));
        bodies.get(bodies.size() - 1).setUpdateFrequency(Football.HERTZ);
      }
      game.runUntil(() -> client.world().actors(Body.class).size() == bodies.size());
      List<RealPath> paths = Stream.generate(RealPath::new).limit(bodies.size()).toList();
      int[] frame = {0};
      bodies.get(0).script =
          () -> {
            for (int i = 0; i < bodies.size() && frame[0] % 3 == 0; i++) {
              Vector3f place = Football.TRACKS.get(i).get(frame[0] / 3);
              bodies.get(i).transform.setPosition(place);
              paths.get(i).add(world.serverTime(), place, false);
            }
          };
      for (; frame[0] < 3 * Football.TRACKS.get(0).size(); frame[0]++) {
        game.setStalled(game.server(), frame[0] % (60 / tickHertz) != 0);
        long bytesBefore = game.transportOf(game.server()).bytesSent();
        game.step();
        if (frame[0] >= 60) {
          bytes += game.transportOf(game.server()).bytesSent() - bytesBefore;
          measure(game, client, bodies, paths);
        }
      }
    }
  }

  private void measure(
      SimulatedGame game, NetClient client, List<Body> bodies, List<RealPath> paths) {
    ViewClock clock = ViewClock.of(client.world());
    frames++;
    delaySum += clock.delay();
    for (int i = 0; i < bodies.size(); i++) {
      Vector3fc drawn = game.copyOf(bodies.get(i), client).transform.position();
      errors.add((double) paths.get(i).at(clock.time()).distance(drawn));
    }
  }
}
