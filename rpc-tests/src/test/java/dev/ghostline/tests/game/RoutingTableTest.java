package dev.ghostline.tests.game;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every cell of the table of where a call runs, on the simulator and on UDP. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RoutingTableTest {
  /** Called on, owned by, and then who runs a Server, a Client and a NetMulticast call. */
  private static final String TABLE =
      """
      server | ann    | server | ann    | server ann bob
      server | nobody | server | server | server ann bob
      server | actor  | server | server | server ann bob
      server | leaver | server | -      | server ann bob
      ann    | ann    | server | ann    | ann
      ann    | bob    | -      | ann    | ann
      ann    | nobody | -      | ann    | ann
      """;

  private static final List<String> DIRECTIONS = List.of("server", "client", "multicast");

  interface Calls {
    void serverReliable();

    void serverUnreliable();

    void clientReliable();

    void clientUnreliable();

    void multicastReliable();

    void multicastUnreliable();

    default void call(String method) {
      switch (method) {
        case "serverReliable" -> serverReliable();
        case "serverUnreliable" -> serverUnreliable();
        case "clientReliable" -> clientReliable();
        case "clientUnreliable" -> clientUnreliable();
        case "multicastReliable" -> multicastReliable();
        case "multicastUnreliable" -> multicastUnreliable();
        default -> throw new IllegalArgumentException(method);
      }
    }
  }

  @NetClass
  abstract static class Probe extends Actor implements Calls {
    final List<String> runs = new ArrayList<>();
    final Sensor sensor = addComponent(Sensor.class);

    @Override
    @Server(reliable = true)
    public abstract void serverReliable();

    @Override
    @Server(reliable = false)
    public abstract void serverUnreliable();

    @Override
    @Client(reliable = true)
    public abstract void clientReliable();

    @Override
    @Client(reliable = false)
    public abstract void clientUnreliable();

    @Override
    @NetMulticast(reliable = true)
    public abstract void multicastReliable();

    @Override
    @NetMulticast(reliable = false)
    public abstract void multicastUnreliable();

    void serverReliable_Implementation() {
      runs.add("serverReliable");
    }

    void serverUnreliable_Implementation() {
      runs.add("serverUnreliable");
    }

    void clientReliable_Implementation() {
      runs.add("clientReliable");
    }

    void clientUnreliable_Implementation() {
      runs.add("clientUnreliable");
    }

    void multicastReliable_Implementation() {
      runs.add("multicastReliable");
    }

    void multicastUnreliable_Implementation() {
      runs.add("multicastUnreliable");
    }
  }

  @NetClass
  abstract static class Sensor extends ActorComponent implements Calls {
    final List<String> runs = new ArrayList<>();

    @Override
    @Server(reliable = true)
    public abstract void serverReliable();

    @Override
    @Server(reliable = false)
    public abstract void serverUnreliable();

    @Override
    @Client(reliable = true)
    public abstract void clientReliable();

    @Override
    @Client(reliable = false)
    public abstract void clientUnreliable();

    @Override
    @NetMulticast(reliable = true)
    public abstract void multicastReliable();

    @Override
    @NetMulticast(reliable = false)
    public abstract void multicastUnreliable();

    void serverReliable_Implementation() {
      runs.add("serverReliable");
    }

    void serverUnreliable_Implementation() {
      runs.add("serverUnreliable");
    }

    void clientReliable_Implementation() {
      runs.add("clientReliable");
    }

    void clientUnreliable_Implementation() {
      runs.add("clientUnreliable");
    }

    void multicastReliable_Implementation() {
      runs.add("multicastReliable");
    }

    void multicastUnreliable_Implementation() {
      runs.add("multicastUnreliable");
    }
  }

  /** A round trip behind the call under test, after which a call that has not run never will. */
  @NetClass
  abstract static class Fence extends Actor {
    @Server(reliable = true, requiresOwnership = false)
    abstract CompletableFuture<Void> pass();

    void pass_Implementation() {}
  }

  private record Game(Rig rig, Rig.Seat ann, Rig.Seat bob) {
    static Game on(Rig rig) {
      rig.server.world().spawn(Fence.class);
      return new Game(rig, rig.join(), rig.join());
    }

    void awaitProbes(int count) {
      rig.runUntil(
          () -> ann.actors(Probe.class).size() == count && bob.actors(Probe.class).size() == count);
    }

    void fence() {
      for (Rig.Seat seat : List.of(ann, bob)) {
        rig.runUntil(seat.actors(Fence.class).get(0).pass()::isDone);
      }
    }

    long drops() {
      return rig.server.stats().dropped()
          + ann.client().stats().dropped()
          + bob.client().stats().dropped();
    }
  }

  private final Schema schema = Schema.of(Probe.class, Sensor.class, Fence.class);
  private final Map<String, Game> games =
      Map.of("simulator", Game.on(Rig.simulated(schema)), "udp", Game.on(Rig.onUdp(schema)));

  @AfterAll
  void close() {
    games.values().forEach(game -> game.rig().close());
  }

  static List<Arguments> cells() {
    List<Arguments> cells = new ArrayList<>();
    for (String network : List.of("simulator", "udp")) {
      for (String line : TABLE.lines().toList()) {
        String[] row = line.split(" *\\| *", -1);
        for (String direction : DIRECTIONS) {
          for (String target : List.of("actor", "component")) {
            String runners = row[2 + DIRECTIONS.indexOf(direction)];
            cells.add(
                Arguments.of(network, row[0], row[1], target, direction + "Reliable", runners));
            cells.add(
                Arguments.of(network, row[0], row[1], target, direction + "Unreliable", runners));
          }
        }
      }
    }
    return cells;
  }

  @ParameterizedTest(name = "{0}: on {1}, owned by {2}, {3}.{4} runs on {5}")
  @MethodSource("cells")
  void aCallRunsWhereTheTableSays(
      String network, String caller, String owner, String target, String method, String runners) {
    Game game = games.get(network);
    World world = game.rig().server.world();
    world.actors(Probe.class).forEach(Probe::destroy);
    game.awaitProbes(0);
    Rig.Seat leaver = owner.equals("leaver") ? game.rig().join() : null;
    Probe probe =
        world.spawn(
            Probe.class,
            switch (owner) {
              case "ann" -> game.ann().player();
              case "bob" -> game.bob().player();
              case "leaver" -> leaver.player();
              case "actor" -> world.actors(Fence.class).get(0);
              default -> null;
            });
    game.awaitProbes(1);
    Map<String, Probe> copies =
        Map.of(
            "server",
            probe,
            "ann",
            game.ann().actors(Probe.class).get(0),
            "bob",
            game.bob().actors(Probe.class).get(0));
    boolean onActor = target.equals("actor");
    Calls calls = onActor ? copies.get(caller) : copies.get(caller).sensor;
    long dropsBefore = game.drops();

    if (leaver == null) {
      calls.call(method);
    } else {
      Registration hook =
          game.rig()
              .server
              .onLeave(
                  (player, reason) -> {
                    calls.call(method);
                    probe.setOwner(null);
                  });
      leaver.client().close();
      game.rig().runUntil(leaver.player()::isDestroyed);
      hook.remove();
    }
    game.fence();

    copies.forEach(
        (side, copy) -> {
          assertThat(onActor ? copy.runs : copy.sensor.runs)
              .as(side)
              .isEqualTo(runners.contains(side) ? List.of(method) : List.of());
          assertThat(onActor ? copy.sensor.runs : copy.runs).as(side).isEmpty();
        });
    assertThat(game.drops() - dropsBefore)
        .as("drops counted")
        .isEqualTo(runners.equals("-") ? 1 : 0);
  }
}
