package dev.ghostline.tests.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ghostline.Actor;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.testing.FaultyTransport;
import dev.ghostline.testing.LinkFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One play of a real match, tracked by Last Row (Friends of Tracking), crosses lossy UDP. */
class FootballReplayTest {
  private static final double STEP = 0.01;

  @NetClass
  static class Body extends Actor {
    final List<Sample> seen = new ArrayList<>();
    @Replicated int id;
    @Replicated int frame;

    @Replicated
    @Quantized(min = -20, max = 125, precision = STEP)
    double x;

    @Replicated
    @Quantized(min = -20, max = 88, precision = STEP)
    double y;

    @Replicated
    @Quantized(min = -1, max = 40, precision = STEP)
    double z;

    void moveTo(Sample sample) {
      id = sample.id();
      frame = sample.frame();
      x = sample.x();
      y = sample.y();
      z = sample.z();
    }

    @Override
    protected void onUpdated() {
      seen.add(new Sample(id, frame, x, y, z));
    }
  }

  record Sample(int id, int frame, double x, double y, double z) {
    static Sample parse(String line) {
      double[] cells =
          Arrays.stream(line.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
      return new Sample((int) cells[0], (int) cells[1], cells[2], cells[3], cells[4]);
    }

    double farthestAxisFrom(Sample other) {
      return Math.max(
          Math.abs(x - other.x), Math.max(Math.abs(y - other.y), Math.abs(z - other.z)));
    }
  }

  @Test
  void everyClientStaysWithinHalfAStepOfTheFileAndEndsOnItsLastFrame() throws IOException {
    Path file = Path.of(System.getProperty("ghostline.data", ""), "football.csv");
    assumeTrue(Files.exists(file), "Skipped: there is no " + file);
    TreeMap<Integer, Map<Integer, Sample>> frames = new TreeMap<>();
    for (Sample sample : Files.readAllLines(file).stream().skip(1).map(Sample::parse).toList()) {
      frames.computeIfAbsent(sample.frame(), frame -> new TreeMap<>()).put(sample.id(), sample);
    }

    try (Rig rig =
        new Rig(
            Schema.of(Body.class),
            () -> FaultyTransport.wrap(Rig.loopback(0), LinkFaults.NONE.withLoss(0.1), 1))) {
      List<Rig.Seat> seats = Stream.generate(() -> rig.join(Rig.loopback(0))).limit(3).toList();
      Map<Integer, Body> bodies = new HashMap<>();
      for (Map<Integer, Sample> frame : frames.values()) {
        frame.forEach(
            (id, sample) ->
                bodies
                    .computeIfAbsent(id, unused -> rig.server.world().spawn(Body.class))
                    .moveTo(sample));
        rig.step();
      }
      rig.runUntil(
          () ->
              seats.stream()
                  .allMatch(
                      seat ->
                          seat.actors(Body.class).stream()
                                  .filter(body -> body.frame == frames.lastKey())
                                  .count()
                              == bodies.size()));

      assertThat(bodies).hasSize(22);
      List<Sample> seen =
          seats.stream()
              .flatMap(seat -> seat.actors(Body.class).stream())
              .flatMap(body -> body.seen.stream())
              .toList();
      double worst =
          seen.stream()
              .mapToDouble(
                  sample -> sample.farthestAxisFrom(frames.get(sample.frame()).get(sample.id())))
              .max()
              .orElseThrow();
      System.out.printf(
          Locale.ROOT,
          "football: %d of %d samples seen, worst error %.5f m%n",
          seen.size(),
          3 * 22 * frames.size(),
          worst);
      assertThat(worst).isLessThanOrEqualTo(STEP / 2 + 1e-9);
      assertThat(seen.stream().filter(sample -> sample.frame() == frames.lastKey()).distinct())
          .hasSize(22);
    }
  }
}
