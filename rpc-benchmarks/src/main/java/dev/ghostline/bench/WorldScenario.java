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

  private static final int COMPILER_TICKS = 80;
  private static final int SETTLING_TICKS = 4;
  private static final int MEASURED_TICKS = 11;

  private final SimulatedGame game;
  private final Herd herd;
  private final List<Motion> walks;
  private final float[] pose = new float[Motion.POSE];
  private final List<Long> times = new ArrayList<>();

  /** Players who walk meet dormant actors and lose them, which costs spawns and despawns. */
  private boolean walking = true;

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
      plain.warmUp(COMPILER_TICKS);
      dormant.warmUp(COMPILER_TICKS / 4);
      tenfold.warmUp(SETTLING_TICKS);
      Report report = new Report("world", "clients", "actors", "held by each", "tick ms");
      measure(List.of(plain, dormant, tenfold));
      double base = plain.report(report, "plain");
      report.figure("dormant_ratio", dormant.report(report, "dormant") / base);
      report.figure("tenfold_ratio", tenfold.report(report, "tenfold") / base);
      for (WorldScenario world : List.of(plain, dormant)) {
        world.walking = false;
        world.warmUp(2 * SETTLING_TICKS);
      }
      measure(List.of(plain, dormant));
      base = plain.report(report, "plain, standing");
      report.figure("dormant_ratio_standing", dormant.report(report, "dormant, standing") / base);
      report.print();
    }
  }

  private static void measure(List<WorldScenario> worlds) {
    worlds.forEach(world -> world.times.clear());
    for (int tick = 0; tick < MEASURED_TICKS; tick++) {
      worlds.forEach(world -> world.tick(true));
    }
  }

  /** Ticks until the clients have their actors, and then some more. */
  private void warmUp(int ticks) {
    for (long before = -1, held = 0; held == 0 || held > before * 1.01; held = held()) {
      before = held;
      tick(false);
    }
    for (int tick = 0; tick < ticks; tick++) {
      tick(false);
    }
  }

  private long held() {
    return game.clients().stream()
        .mapToLong(client -> client.world().actors(Body.class).size())
        .sum();
  }

  private void tick(boolean measured) {
    List<PlayerController> players = game.server().players();
    for (int i = 0; walking && i < players.size(); i++) {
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
    report.row(
        name,
        game.clients().size(),
        game.server().world().actors(Body.class).size(),
        held() / game.clients().size(),
        Measures.median(times) / 1e6);
    return Measures.median(times);
  }

  /** Only the server: ending each client's actors would take longer than the scenario. */
  @Override
  public void close() {
    game.server().close();
  }
}
