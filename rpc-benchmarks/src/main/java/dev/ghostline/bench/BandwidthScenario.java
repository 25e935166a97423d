package dev.ghostline.bench;

import dev.ghostline.NetClient;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.net.NetStats;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * What the server sends to one client, with Ethernet, IP and UDP headers. It runs in virtual time,
 * so it is exact.
 */
final class BandwidthScenario {
  private static final int BODIES = 500;
  private static final int HEADERS = 14 + 20 + 8;
  private static final int JOIN_TICKS = 5 * Motion.HERTZ;
  private static final int MEASURED_TICKS = 60 * Motion.HERTZ;
  private static final int FAR_MILLIS = 75;

  private BandwidthScenario() {}

  static void run(List<String> arguments) throws IOException {
    Report report = new Report("kB/s", "near", "150 ms", "150 ms, 2% loss");
    addRow(report, "sine_y", () -> Herd.motions(BODIES, Motion::sineY), MEASURED_TICKS);
    addRow(report, "sine_xyz", () -> Herd.motions(BODIES, Motion::sineXyz), MEASURED_TICKS);
    addRow(report, "wander", () -> Herd.motions(BODIES, Motion::wander), MEASURED_TICKS);
    addRow(report, "jumps", () -> Herd.motions(BODIES, Motion::jumps), MEASURED_TICKS);
    Path football = Path.of(arguments.isEmpty() ? "../shared/data/football.csv" : arguments.get(0));
    if (Files.exists(football)) {
      List<String> lines = Files.readAllLines(football);
      addRow(
          report,
          "football",
          () -> tracks(lines),
          tracksOf(lines).values().iterator().next().size() - 1);
    } else {
      System.out.println(
          "No football row: " + football + " is not there. Pass the file's path as the argument.");
    }
    int wholeBits = 3 * Quantizer.of(-Body.RANGE, Body.RANGE, Body.PRECISION).bits();
    report.figure("jumps_bits_over_whole", jumpBitsPerUpdate() / wholeBits);
    System.out.println(
        "Measured for 60 s, from 5 s after the join. Default settings, encrypted.\n");
    report.print();
  }

  private static void addRow(
      Report report, String name, Supplier<List<Motion>> motions, int ticks) {
    double near = measure(motions.get(), ticks, 0, 0).kilobytesPerSecond();
    double far = measure(motions.get(), ticks, FAR_MILLIS, 0).kilobytesPerSecond();
    double lossy = measure(motions.get(), ticks, FAR_MILLIS, 0.02).kilobytesPerSecond();
    report.row(name, near, far, lossy);
    report.figure(name, near);
    report.figure(name + "_far", far);
    report.figure(name + "_lossy", lossy);
  }

  /**
   * Every byte of the datagrams is counted against the codec but for the header and tag that any
   * packet has.
   */
  private static double jumpBitsPerUpdate() {
    Traffic traffic = measure(Herd.motions(BODIES, Motion::jumps), MEASURED_TICKS, 0, 0);
    return 8.0 * (double) (traffic.bytes() - 24 * traffic.datagrams()) / BODIES / MEASURED_TICKS;
  }

  private record Traffic(long datagrams, long bytes, int ticks) {
    double kilobytesPerSecond() {
      return (double) (bytes + HEADERS * datagrams) / 1000 / ticks * Motion.HERTZ;
    }
  }

  private static Traffic measure(List<Motion> motions, int ticks, int oneWayMillis, double loss) {
    try (SimulatedGame game = Herd.game(server -> {})) {
      game.network()
          .setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(oneWayMillis)).withLoss(loss));
      NetClient client = game.join();
      Herd herd = new Herd(game.server(), motions, false);
      game.setStalled(game.server(), true);
      for (int tick = 0; tick < JOIN_TICKS; tick++) {
        herd.tick();
        game.step();
      }
      List<Body> copies = client.world().actors(Body.class);
      Measures.check(copies.size() == motions.size(), "some bodies never arrived");
      NetStats before = game.server().stats();
      for (int tick = 0; tick < ticks; tick++) {
        herd.tick();
        game.step();
        if (loss == 0) {
          herd.checkCurrent(copies, (int) Math.ceil(oneWayMillis * Motion.HERTZ / 1000.0));
        } else {
          herd.checkAsOfTheirTicks(copies);
        }
      }
      NetStats after = game.server().stats();
      return new Traffic(
          after.datagramsSent() - before.datagramsSent(),
          after.bytesSent() - before.bytesSent(),
          ticks);
    }
  }

  /** The players and the ball stand still during the join, and then play. */
  private static List<Motion> tracks(List<String> lines) {
    return tracksOf(lines).values().stream()
        .<Motion>map(
            track ->
                new Motion() {
                  private int frame = -JOIN_TICKS + 1;

                  @Override
                  public void advance(float[] poses, int at) {
                    System.arraycopy(
                        track.get(Math.min(track.size() - 1, Math.max(0, frame++))),
                        0,
                        poses,
                        at,
                        3);
                  }
                })
        .toList();
  }

  private static Map<String, List<float[]>> tracksOf(List<String> lines) {
    Map<String, List<float[]>> tracks = new TreeMap<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split(",", -1);
      tracks
          .computeIfAbsent(cells[0], id -> new ArrayList<>())
          .add(
              new float[] {
                Float.parseFloat(cells[2]), Float.parseFloat(cells[3]), Float.parseFloat(cells[4])
              });
    }
    return tracks;
  }
}
