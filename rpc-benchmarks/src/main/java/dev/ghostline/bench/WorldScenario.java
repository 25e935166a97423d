package dev.ghostline.bench;

import dev.ghostline.PlayerController;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.SimulatedGame;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * How the server's tick grows with dormant actors, and with ten times the clients, actors and area.
 */
final class WorldScenario implements AutoCloseable {
  private static final int CLIENTS = 100;
  private static final int MOVING = 5000;
  private static final int DORMANT = 45_000;
  private static final double CULL = 150;

  /** The side of a square in which a circle of the cull distance holds 400 of the moving bodies. */
  private static final double SIDE = Math.sqrt(Math.PI * CULL * CULL * MOVING / 400);

  private static final int WARM_UP_TICKS = 60;
  private static final int MEASURED_TICKS = 60;

  private final SimulatedGame game;
  private final Herd herd;
  private final List<Motion> walks;
  private final float[] pose = new float[Motion.POSE];
  private final List<Long> times = new ArrayList<>();

  private WorldScenario(int scale, int dormant) {
    double half = SIDE * Math.sqrt(scale) / 2;
    game =
        Herd.game(
            server ->
                server
                    .cullDistance(CULL)
                    .limits(Limits.builder().players(CLIENTS * scale).build()));
    for (int i = 0; i < CLIENTS * scale; i++) {
      game.connect();
    }
    game.runUntil(() -> game.server().players().size() == CLIENTS * scale);
    game.setStalled(game.server(), true);
    herd =
        new Herd(
            game.server(),
            Herd.motions(MOVING * scale, random -> wanderWithin(random, half)),
            true);
    Random random = new Random(2);
    walks =
        Stream.generate(() -> wanderWithin(random, half - CULL))
            .limit((long) CLIENTS * scale)
            .toList();
    for (int i = 0; i < dormant; i++) {
      game.server()
          .world()
          .spawn(
              Body.class,
              null,
              body -> {
                body.index = MOVING * scale;
                body.x = (float) random.nextDouble(-half, half);
                body.z = (float) random.nextDouble(-half, half);
                body.setNetPosition(body.x, 0, body.z);
                body.setDormant(true);
              });
    }
  }

  private static Motion wanderWithin(Random random, double half) {
    return new Wander(random, random.nextDouble(-half, half), 0, random.nextDouble(-half, half));
  }

  static void run(List<String> arguments) {
    System.out.println(
        "The player limit is raised to the number of clients. Encrypted, on the simulator.\n");
    try (WorldScenario plain = new WorldScenario(1, 0);
        WorldScenario dormant = new WorldScenario(1, DORMANT);
        WorldScenario tenfold = new WorldScenario(10, 0)) {
      for (int tick = 0; tick < WARM_UP_TICKS + MEASURED_TICKS; tick++) {
        for (WorldScenario world : List.of(plain, dormant, tenfold)) {
          world.tick(tick >= WARM_UP_TICKS);
        }
      }
      Report report = new Report("world", "clients", "actors", "held by each", "tick ms");
      double base = plain.report(report, "plain");
      report.figure("dormant_ratio", dormant.report(report, "dormant") / base);
      report.figure("tenfold_ratio", tenfold.report(report, "tenfold") / base);
      report.print();
    }
  }

  private void tick(boolean measured) {
    List<PlayerController> players = game.server().players();
    for (int i = 0; i < players.size(); i++) {
      walks.get(i).advance(pose, 0);
      players.get(i).setViewPoint(pose[0], pose[1], pose[2]);
    }
    long took = herd.tick();
    game.step();
    if (measured) {
      times.add(took);
      herd.checkCurrent(game.clients().get(times.size()).world().actors(Body.class), 0);
    }
  }

  private double report(Report report, String name) {
    double held =
        game.clients().stream()
            .mapToInt(client -> client.world().actors(Body.class).size())
            .average()
            .orElseThrow();
    report.row(
        name,
        game.clients().size(),
        game.server().world().actors(Body.class).size(),
        Math.round(held),
        Measures.median(times) / 1e6);
    return Measures.median(times);
  }

  /** Only the server: ending each client's actors would take longer than the scenario. */
  @Override
  public void close() {
    game.server().close();
  }
}
