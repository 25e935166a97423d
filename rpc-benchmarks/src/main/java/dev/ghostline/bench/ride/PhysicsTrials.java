package dev.ghostline.bench.ride;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetClient;
import dev.ghostline.gameplay.prediction.Steps;
import dev.ghostline.testing.LinkFaults;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The trials of the scenario {@code ride} in which crates are pushed, with dyn4j. */
public final class PhysicsTrials {
  private static final float TOLERANCE = 0.01f;
  private static final float MOST_RESTING_ERROR = 0.05f;
  private static final float TOUCHING = Dock.CRATE_SIDE / 2 + Dock.PUSHER_RADIUS;
  private static final int REPLAYED_STEPS = 24;
  private static final int REPLAYED_CRATES = 6;

  private PhysicsTrials() {}

  /** The corrections, and the furthest that the pusher was drawn into the crate. */
  public record Pushed(int corrections, double overlapMillimetres) {}

  private static Table dock(Table table) {
    table.island.addComponent(Docker.Physics.class);
    return table;
  }

  private static Crate crateAt(Table table, float x, float y) {
    return table.world.spawn(
        Crate.class, null, crate -> crate.body.thing.restore(Dock.Motion.at(x, y)));
  }

  private static Docker dockerAt(Table table, int client, float x, float y) {
    Docker docker =
        table.world.spawn(
            Docker.class,
            null,
            pawn -> {
              pawn.legs.teleport(Dock.Motion.at(x, y));
              pawn.body.thing.restore(Dock.Motion.at(x, y));
            });
    Docker own = table.give(docker, client);
    Steps.of(own.legs).setTolerance(TOLERANCE);
    return own;
  }

  /**
   * Walks at the crate as it is drawn, a little off its middle; and rests a quarter of the time.
   */
  private static void push(Table table, Docker own, Crate drawn) {
    Vector3f way =
        drawn.place().sub(own.place()).normalize().rotateZ(table.random.nextFloat(-0.4f, 0.4f));
    own.legs.input =
        table.random.nextInt(4) == 0 ? Docker.Input.NONE : new Docker.Input(way.x, way.y);
  }

  /** One player pushes a crate about. */
  public static Pushed alone(long seed) {
    try (Table table = dock(new Table(seed))) {
      Crate crate = crateAt(table, TOUCHING, 0);
      Docker own = dockerAt(table, 0, 0, 0);
      Crate drawn = table.copy(crate, 0);
      table.waitSeconds(2);
      int before = own.legs.corrections();
      Vector3f start = drawn.place();
      own.legs.input = new Docker.Input(1, 0);
      double overlap = 0;
      for (int step = 1; step <= Table.STEPS; step++) {
        table.game.step();
        Table.check(
            drawn.place().distance(start) > 0.001,
            "a push was not drawn in the frame of its input");
        overlap = Math.max(overlap, overlap(own, drawn));
        if (step % 15 == 0) {
          push(table, own, drawn);
        }
      }
      int corrections = own.legs.corrections() - before;
      Table.check(crate.place().distance(start) > 5, "the crate was hardly pushed");
      checkRest(table, crate, own);
      return new Pushed(corrections, 1000 * overlap);
    }
  }

  /** A pusher whose middle is inside the crate overlaps it by more than its radius. */
  private static double overlap(Docker pusher, Crate crate) {
    Vector3f outside =
        pusher
            .place()
            .sub(crate.place())
            .rotate(new Quaternionf(crate.transform.rotation()).conjugate())
            .absolute()
            .sub(Dock.CRATE_SIDE / 2, Dock.CRATE_SIDE / 2, 0);
    float distance =
        Vector3f.length(Math.max(0, outside.x), Math.max(0, outside.y), 0)
            + Math.min(0, Math.max(outside.x, outside.y));
    return Dock.PUSHER_RADIUS - distance;
  }

  private static void checkRest(Table table, Crate crate, Docker... pushers) {
    Stream.of(pushers).forEach(own -> own.legs.input = Docker.Input.NONE);
    table.game.run(Duration.ofMillis(300));
    table.game.runUntil(() -> crate.body.thing.getLinearVelocity().getMagnitude() < 0.01);
    table.waitSeconds(1);
    for (int client = 0; client < table.clients.size(); client++) {
      Table.check(
          table.copy(crate, client).place().distance(crate.place()) <= MOST_RESTING_ERROR,
          "the crate rests elsewhere on a screen");
    }
  }

  /**
   * Two players push one crate. Returns by how many millimetres at most it is drawn further on in a
   * frame than the server moves it in that tick.
   */
  public static double together(long seed) {
    try (Table table = dock(new Table(seed))) {
      Crate crate = crateAt(table, 0, 0);
      List<Docker> pushers = List.of(dockerAt(table, 0, -2, 0), dockerAt(table, 1, 0, -2));
      List<Crate> drawn = List.of(table.copy(crate, 0), table.copy(crate, 1));
      table.waitSeconds(2);
      double worst = 0;
      for (int step = 0; step < Table.STEPS; step++) {
        int turn = step % 15 == 0 ? 0 : step % 15 == 7 ? 1 : -1;
        if (turn >= 0) {
          push(table, pushers.get(turn), drawn.get(turn));
        }
        Vector3f real = crate.place();
        List<Vector3f> before = drawn.stream().map(Crate::place).toList();
        table.game.step();
        for (int i = 0; i < drawn.size(); i++) {
          worst =
              Math.max(
                  worst,
                  drawn.get(i).place().distance(before.get(i)) - crate.place().distance(real));
        }
      }
      checkRest(table, crate, pushers.get(0), pushers.get(1));
      return 1000 * worst;
    }
  }

  /**
   * A pusher and six crates in a row, which the server shoves in every tick. Returns the median
   * ratio of two times: from the start of the client's actors phase until it has replayed 24 steps
   * and asks for the next input, and 24 steps of a second engine with the same bodies.
   */
  public static double rollbackOverEngine(int rounds) {
    try (Table table = dock(new Table(1, LinkFaults.NONE.withDelay(Duration.ofMillis(195))))) {
      NetClient client = table.clients.get(0);
      // A tick more on the way up makes the round trip 24 steps long.
      table
          .game
          .network()
          .setFaults(
              table.game.transportOf(client),
              table.game.transportOf(table.game.server()),
              LinkFaults.NONE.withDelay(Duration.ofMillis(205)));
      requireNonNull(table.island.component(Docker.Physics.class)).setReach(10);
      List<Crate> crates =
          IntStream.range(0, REPLAYED_CRATES)
              .mapToObj(i -> crateAt(table, TOUCHING + i * Dock.CRATE_SIDE, 0))
              .toList();
      Docker own = dockerAt(table, 0, 0, 0);
      Docker docker = (Docker) requireNonNull(table.player(0).pawn());
      own.legs.input = new Docker.Input(1, 0);
      table.waitSeconds(2);
      Docker.Physics physics =
          requireNonNull(table.copy(table.island, 0).component(Docker.Physics.class));
      table.game.setStalled(client, true);
      Dock plain = new Dock();
      IntStream.rangeClosed(0, REPLAYED_CRATES)
          .forEach(i -> plain.engine.addBody(new Dock.Thing(i == 0)));
      long[] replayedAtNs = {0};
      own.legs.beforeEachInput = () -> replayedAtNs[0] = System.nanoTime();
      DoubleArrayList ratios = new DoubleArrayList();
      for (int round = 0; round < rounds; round++) {
        lineUp(docker, crates, round % 2 * 2 * TOLERANCE);
        plain.engine.getBody(0).restore(docker.legs.state().wanting(1, 0));
        IntStream.range(0, REPLAYED_CRATES)
            .forEach(i -> plain.engine.getBody(i + 1).restore(crates.get(i).body.thing.save()));
        table.game.step();
        client.receive();
        int stepsBefore = physics.steps;
        long startNs = System.nanoTime();
        client.tickActors(1f / Piece.RATE);
        long replayNs = replayedAtNs[0] - startNs;
        client.send();
        startNs = System.nanoTime();
        for (int step = 0; step < REPLAYED_STEPS; step++) {
          plain.step(1f / Piece.RATE);
        }
        long engineNs = System.nanoTime() - startNs;
        if (round >= rounds / 2 && physics.steps - stepsBefore == REPLAYED_STEPS + 1) {
          Table.check(
              Dock.of(client.world()).engine.getBodyCount() == 1 + REPLAYED_CRATES,
              "a body was not predicted");
          ratios.add((double) replayNs / (double) engineNs);
        }
      }
      Table.check(ratios.size() > rounds / 10, "few frames replayed " + REPLAYED_STEPS + " steps");
      return ratios.doubleStream().sorted().skip(ratios.size() / 2).findFirst().orElseThrow();
    }
  }

  private static void lineUp(Docker docker, List<Crate> crates, float y) {
    docker.legs.setState(Dock.Motion.at(0, y));
    for (int i = 0; i < crates.size(); i++) {
      crates.get(i).body.thing.restore(Dock.Motion.at(TOUCHING + i * Dock.CRATE_SIDE, y));
    }
  }
}
