package dev.ghostline.gameplay.ride;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictedSpawnsTest extends RideFixture {
  private final Sailor sailor = sailorOf(ann, null, 0, 0);
  private final Sailor own = on(ann, sailor);
  private final List<Float> landings = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();

  @BeforeEach
  void listen() {
    ann.world()
        .onSpawn(
            Pebble.class,
            pebble -> pebble.transform.onHidden(() -> landings.add(pebble.place().x)));
    own.spawns.onRefused((standIn, reason) -> refusals.add(reason));
    run(1);
    own.legs.input = new Sailor.Input(0, 0, true);
  }

  private List<Pebble> shown() {
    return ViewClock.of(ann.world()).shown().stream()
        .map(NetTransform::actor)
        .filter(Pebble.class::isInstance)
        .map(Pebble.class::cast)
        .toList();
  }

  @Test
  void itAppearsAtOnceAndBecomesTheServersWithoutLeavingItsPath() {
    game.step();
    assertThat(shown()).singleElement().matches(Pebble::hasAuthority);
    float[] last = {shown().get(0).place().x};
    run(
        1.3,
        () -> {
          assertThat(shown()).hasSize(1);
          float x = shown().get(0).place().x;
          assertThat(x).isLessThan(6.01f);
          assertThat(x - last[0])
              .isBetween(x < 5.9 ? 0.5f * Pebble.SPEED / 60 : -0.01f, 1.1f * Pebble.SPEED / 60);
          last[0] = x;
        });
    assertThat(shown().get(0).hasAuthority()).isFalse();
    assertThat(ann.world().actors(Pebble.class)).hasSize(1);
    run(1);
    assertThat(landings).singleElement().matches(x -> Math.abs(x - 6) < 0.01);
    assertThat(refusals).isEmpty();
  }

  @Test
  void oneThatTheServerThrowsFromElsewhereGlidesThereAtItsOwnPace() {
    own.pebbleLifeSeconds = 10;
    sailor.pebbleLifeSeconds = 10;
    sailor.legs.teleport(new Sailor.State(0, 0, 8));
    game.step();
    assertThat(longestMove(() -> shown().get(0).place(), 3)).isLessThan(1.1f * Pebble.SPEED / 60);
    assertThat(shown().get(0).place().z).isCloseTo(8, within(0.01f));
  }

  @Test
  void itsStandInEndsThoughNobodyDrawsIt() {
    own.pebbleLifeSeconds = 10;
    sailor.pebbleLifeSeconds = 10;
    run(3);
    assertThat(ann.world().actors(Pebble.class)).singleElement().matches(p -> !p.hasAuthority());
  }

  @Test
  void oneThatEndsBeforeTheServersArrivesIsNotShownAgain() {
    own.pebbleLifeSeconds = 0.1f;
    sailor.pebbleLifeSeconds = 0.1f;
    run(0.14);
    run(2, () -> assertThat(shown()).isEmpty());
    assertThat(landings).hasSize(1);
    assertThat(refusals).isEmpty();
  }

  @Test
  void theServersIsShownIfItOutlivesItsStandIn() {
    own.pebbleLifeSeconds = 0.1f;
    run(1);
    assertThat(shown()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"out of pebbles, out of pebbles, 0.3", "'', the server did not spawn it, 1.3"})
  void oneThatIsRefusedEndsWithAReason(String refusal, String reason, double seconds) {
    sailor.refusal = refusal;
    run(seconds);
    assertThat(refusals).containsExactly(reason);
    assertThat(ann.world().actors(Pebble.class)).isEmpty();
    assertThat(shown()).isEmpty();
    assertThat(landings).isEmpty();
  }

  @Test
  void othersMayNotSpawn() {
    assertThatThrownBy(() -> on(bob, sailor).spawns.spawn(1, Pebble.class, pebble -> {}))
        .hasMessageContaining("Only the server and the owner");
  }
}
