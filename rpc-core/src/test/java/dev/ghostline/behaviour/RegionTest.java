package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegionTest {
  @NetClass
  static class Gate extends Actor {
    @Replicated int angle;

    @Replicated(condition = Condition.OWNER_ONLY)
    int code;

    @Replicated final NetList<String> visitors = new NetList<>();
    @Replicated Gate twin;
    int angleAtBegin;
    EndReason ended;

    @Override
    protected void beginPlay() {
      angleAtBegin = angle;
    }

    @Override
    protected void endPlay(EndReason reason) {
      ended = reason;
    }
  }

  private final SimulatedGame game = new SimulatedGame(Schema.of(Gate.class));
  private final World server = game.server().world();
  private final NetClient client = game.join();
  private final PlayerController player = game.playerOf(client);

  RegionTest() {
    player.setViewPoint(0, 0, 0);
  }

  private static Gate place(World world, String name) {
    return world.place(
        name,
        Gate.class,
        gate -> {
          gate.angle = 10;
          gate.setNetPosition(0, 0, 0);
        });
  }

  private void settle() {
    game.run(Duration.ofMillis(600));
  }

  @Test
  void theServerKeepsWhatChangedAndClientsKeepTheirScenery() {
    Gate gate = place(server, "a");
    Gate other = place(server, "b");
    Gate copy = place(client.world(), "a");
    gate.angle = 20;
    gate.twin = other;
    other.twin = gate;
    settle();
    gate.visitors.add("in its last tick");
    gate.code = 5;
    server.unload(List.of(gate, other));
    settle();
    assertThat(gate.ended).isEqualTo(EndReason.NO_LONGER_RELEVANT);
    assertThat(server.actors(Gate.class)).isEmpty();
    assertThat(copy.isDestroyed()).isFalse();
    assertThat(copy.visitors).hasSize(1);

    Gate again = place(server, "a");
    assertThat(List.of(again.angleAtBegin, again.code, again.visitors.size()))
        .containsExactly(20, 5, 1);
    assertThat(again.twin.isDestroyed()).isTrue();
    assertThat(place(server, "b")).isSameAs(again.twin);
    assertThat(again.twin.twin).isSameAs(again);
    again.angle = 30;
    settle();
    assertThat(List.of(copy.angle, copy.code, copy.visitors.size())).containsExactly(30, 0, 1);
    assertThat(copy.twin).isSameAs(place(client.world(), "b"));
  }

  @Test
  void oneThatNeverChangedIsStillNotSent() {
    server.unload(List.of(place(server, "a")));
    place(server, "a");
    settle();
    assertThat(client.world().actors(Gate.class)).isEmpty();
  }

  @Test
  void aChangeBackToTheLevelsValueReachesWhoSawTheFirst() {
    Gate gate = place(server, "a");
    Gate copy = place(client.world(), "a");
    gate.angle = 20;
    settle();
    player.setViewPoint(1000, 0, 0);
    settle();
    gate.angle = 10;
    server.unload(List.of(gate));
    server.unload(List.of(place(server, "a")));
    place(server, "a");
    player.setViewPoint(0, 0, 0);
    settle();
    assertThat(copy.angle).isEqualTo(10);
  }

  @Test
  void oneThatWasDestroyedStaysSoOnBothEnds() {
    Gate gate = place(server, "a");
    client.world().unload(List.of(place(client.world(), "a")));
    gate.destroy();
    assertThatThrownBy(() -> place(server, "a")).hasMessageContaining("already been placed");
    server.unload(List.of(gate));
    settle();
    assertThat(place(server, "a").isDestroyed()).isTrue();
    assertThat(place(client.world(), "a").isDestroyed()).isTrue();
    assertThat(server.actors(Gate.class)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aClientKeepsWhatItLastSaw(boolean unloadsWhileItIsSent) {
    Gate gate = place(server, "a");
    Gate copy = place(client.world(), "a");
    gate.angle = 20;
    gate.visitors.add("Ann");
    settle();
    if (unloadsWhileItIsSent) {
      client.world().unload(List.of(copy));
      assertThat(copy.isDestroyed()).isFalse();
    }
    player.setViewPoint(1000, 0, 0);
    settle();
    client.world().unload(unloadsWhileItIsSent ? List.of() : List.of(copy));
    assertThat(copy.ended).isEqualTo(EndReason.NO_LONGER_RELEVANT);
    gate.angle = 30;
    gate.visitors.set(0, "Bob");
    settle();
    client.world().unload(List.of(place(client.world(), "a")));
    Gate again = place(client.world(), "a");
    assertThat(again.angleAtBegin).isEqualTo(20);
    assertThat(again.visitors).containsExactly("Ann");
    player.setViewPoint(0, 0, 0);
    settle();
    assertThat(again.angle).isEqualTo(30);
    assertThat(again.visitors).containsExactly("Bob");
  }

  @Test
  void aTravelForgetsWhatWasKept() {
    Gate gate = place(server, "a");
    gate.angle = 20;
    server.unload(List.of(gate));
    server.travel("");
    assertThat(place(server, "a").angle).isEqualTo(10);
  }

  @Test
  void onlyPlacedActorsAreUnloaded() {
    Gate placed = place(server, "a");
    assertThatThrownBy(() -> server.unload(List.of(placed, server.spawn(Gate.class))))
        .hasMessageContaining("was not placed");
    assertThat(placed.isDestroyed()).isFalse();
  }

  /** Both ends load, unload and move at random on a bad line, and must agree once all is loaded. */
  @ParameterizedTest
  @MethodSource("seeds")
  void bothEndsAgreeWhateverTheOrder(long seed) {
    Random random = new Random(seed);
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(40)).withLoss(0.1));
    List<Map<String, Gate>> sides = List.of(new HashMap<>(), new HashMap<>());
    Map<String, List<Object>> model = new HashMap<>();
    List<String> names = List.of("a", "b", "c");
    for (int step = 0; step < 120; step++) {
      int side = random.nextInt(2);
      World world = side == 0 ? server : client.world();
      String name = names.get(random.nextInt(3));
      Gate gate = sides.get(side).get(name);
      if (gate == null) {
        sides.get(side).put(name, place(world, name));
      } else if (random.nextInt(3) == 0) {
        world.unload(List.of(sides.get(side).remove(name)));
      } else if (side == 1) {
        player.setViewPoint(random.nextInt(2) * 1000, 0, 0);
      } else if (random.nextInt(40) == 0) {
        gate.destroy();
        model.put(name, List.of());
      } else if (!gate.isDestroyed()) {
        gate.angle = 10 + random.nextInt(2);
        gate.visitors.clear();
        gate.visitors.addAll(Collections.nCopies(random.nextInt(2), "x" + step));
        model.put(name, stateOf(gate));
      }
      game.run(Duration.ofMillis(random.nextInt(3) * 50L));
    }
    player.setViewPoint(0, 0, 0);
    names.forEach(name -> sides.get(0).computeIfAbsent(name, unused -> place(server, name)));
    names.forEach(
        name -> sides.get(1).computeIfAbsent(name, unused -> place(client.world(), name)));
    game.run(Duration.ofSeconds(3));
    for (String name : names) {
      sides.forEach(
          side ->
              assertThat(stateOf(side.get(name)))
                  .as(name)
                  .isEqualTo(model.getOrDefault(name, List.of(10, List.of()))));
    }
  }

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 30));
  }

  private static List<Object> stateOf(Gate gate) {
    return gate.isDestroyed() ? List.of() : List.of(gate.angle, List.copyOf(gate.visitors));
  }
}
