package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RatesByDistanceTest extends StateFixture {
  @NetClass
  static class Walker extends Actor {
    @Replicated int step;
    int updates;

    @Override
    protected void onUpdated() {
      updates++;
    }
  }

  private NetClient client;

  RatesByDistanceTest() {
    super(Walker.class);
  }

  private void begin(Consumer<NetServer.Builder> settings) {
    restart(0, settings);
    game.network().setFaults(SLOW);
    client = join();
    game.playerOf(client).setViewPoint(0, 0, 0);
  }

  private Walker at(double distance) {
    return world.spawn(Walker.class, null, it -> it.setNetPosition(distance, 0, 0));
  }

  /** The updates of each walker in 40 ticks. */
  private List<Integer> updates() {
    List<Walker> walkers = world.actors(Walker.class);
    for (int tick = -40; tick < 40; tick++) {
      if (tick == 0) {
        walkers.forEach(walker -> game.copyOf(walker, client).updates = 0);
      }
      walkers.forEach(walker -> walker.step++);
      game.step();
    }
    return walkers.stream().map(walker -> game.copyOf(walker, client).updates).toList();
  }

  @Test
  void theyAreOffByDefault() {
    begin(builder -> {});
    at(140);
    assertThat(updates()).containsExactly(40);
  }

  @Test
  void theRateHalvesAtTheDistanceAndAgainAtTwiceThatAndFollowsTheViewer() {
    begin(builder -> builder.fullRateDistance(30));
    Stream.of(29, 31, 59, 61).forEach(this::at);
    assertThat(updates()).containsExactly(40, 20, 20, 10);
    game.playerOf(client).setViewPoint(90, 0, 0);
    assertThat(updates()).containsExactly(10, 20, 20, 40);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLeapOfEitherChangesTheRateAtOnceInAnyPhase(boolean viewerLeaps) {
    for (int phase = 0; phase < 8; phase++) {
      begin(builder -> builder.fullRateDistance(30));
      Walker walker = at(100);
      updates();
      for (int tick = 0; tick < phase; tick++) {
        walker.step++;
        game.step();
      }
      if (viewerLeaps) {
        game.playerOf(client).setViewPoint(90, 0, 0);
      } else {
        walker.setNetPosition(10, 0, 0);
      }
      int first = walker.step + 1;
      Set<Integer> shown = new HashSet<>();
      for (int tick = 0; tick < 30; tick++) {
        walker.step++;
        game.step();
        shown.add(game.copyOf(walker, client).step);
      }
      assertThat(shown).containsAll(IntStream.range(first, first + 12).boxed().toList());
    }
  }

  @Test
  void whatIsOwnedImportantOrNowhereKeepsTheFullRate() {
    begin(builder -> builder.fullRateDistance(30));
    at(100).setOwner(game.playerOf(client));
    at(100).setPriority(4);
    world.spawn(Walker.class);
    assertThat(updates()).containsExactly(40, 40, 40);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void aFarActorsLastChangeArrivesInAnyPhase(int phase) {
    begin(builder -> builder.fullRateDistance(30));
    Walker walker = at(100);
    updates();
    steps(phase);
    walker.step++;
    assertThat(game.runUntil(() -> game.copyOf(walker, client).step == walker.step))
        .isLessThan(Duration.ofMillis(140));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, Double.NaN})
  void aDistanceMustBePositive(double distance) {
    assertThatThrownBy(() -> NetServer.builder(schema).fullRateDistance(distance))
        .hasMessageContaining("full-rate distance");
  }
}
