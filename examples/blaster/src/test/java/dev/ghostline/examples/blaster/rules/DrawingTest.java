package dev.ghostline.examples.blaster.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What each player sees, frame by frame. Above 250 ms, projectiles are the server's own. */
class DrawingTest {
  private static final int FRAME_RATE = 60;

  /** The places at which one client draws a projectile of Ann's. */
  private static final class Film {
    final Range.Player viewer;
    final List<Vector3f> places = new ArrayList<>();
    final Vector3f muzzle = new Vector3f();
    int lastDrawnIn;
    int explodedIn;

    Film(Range.Player viewer) {
      this.viewer = viewer;
    }

    void expose(int frame, Fighter shooter, WeaponKind weapon) {
      for (NetTransform shown : ViewClock.of(viewer.client.world()).shown()) {
        if (shown.actor() instanceof Projectile projectile && projectile.isFlying()) {
          if (places.isEmpty()) {
            shooter.figure.muzzle(weapon, muzzle);
          }
          places.add(new Vector3f(shown.position()));
          lastDrawnIn = frame;
        }
      }
      if (explodedIn == 0 && !viewer.blasts.isEmpty()) {
        explodedIn = frame;
      }
    }

    /**
     * A projectile of the server's is first drawn up to a frame into a first stretch that is up to
     * half longer.
     */
    void assertFlightFromMuzzleToBlast(WeaponKind weapon) {
      float stride = weapon.ballistics.speed() / FRAME_RATE;
      assertThat(places).as("drawn").isNotEmpty();
      assertThat(places.get(0).distance(muzzle)).as("from the muzzle").isLessThan(1.7f * stride);
      for (int i = 1; i < places.size() && !weapon.ballistics.bounces(); i++) {
        assertThat(places.get(i).z).as("frame %d of %s", i, places).isLessThan(places.get(i - 1).z);
      }
      assertThat(viewer.blasts).hasSize(1);
      assertThat(explodedIn).as("the frame of the blast").isEqualTo(lastDrawnIn + 1);
      assertThat(viewer.blasts.get(0).distance(places.get(places.size() - 1)))
          .as("from the last place to the blast")
          .isLessThan(2.1f * stride);
    }
  }

  static Stream<Arguments> lines() {
    return IntStream.rangeClosed(1, 5)
        .boxed()
        .flatMap(seed -> Stream.of(Arguments.of(150, seed), Arguments.of(400, seed)));
  }

  private static Range lossy(int ping, int seed, WeaponKind weapon) {
    Range range = new Range(ping, seed);
    range.game.setTickRate(FRAME_RATE);
    range.ann.arm(weapon);
    range
        .game
        .network()
        .setFaults(
            LinkFaults.NONE
                .withDelay(Duration.ofMillis(ping / 2))
                .withJitter(Duration.ofMillis(10))
                .withLoss(0.05));
    return range;
  }

  /** The server ticks at its own rate, which is slower than the frames. */
  private static void step(Range range, int frame) {
    range.game.setStalled(range.game.server(), frame % (FRAME_RATE / Rules.SERVER_RATE) != 0);
    range.game.step();
  }

  private static List<Film> filmAShot(Range range, WeaponKind weapon) {
    List<Film> films = List.of(new Film(range.ann), new Film(range.bob));
    for (int frame = 1; frame <= 2 * FRAME_RATE; frame++) {
      step(range, frame);
    }
    range.ann.fire();
    for (int frame = 1; frame < 3 * FRAME_RATE; frame++) {
      for (Film film : films) {
        film.expose(frame, film.viewer.sees(range.ann), weapon);
      }
      step(range, frame);
    }
    films.forEach(film -> film.assertFlightFromMuzzleToBlast(weapon));
    return films;
  }

  @ParameterizedTest
  @MethodSource("lines")
  void aRocketFliesFromTheMuzzleToAWall(int ping, int seed) {
    try (Range range = lossy(ping, seed, WeaponKind.ROCKET_LAUNCHER)) {
      range.bob.moveTo(Range.LANE, 10);
      range.ann.pitch = 0;

      assertThat(filmAShot(range, WeaponKind.ROCKET_LAUNCHER))
          .allSatisfy(film -> assertThat(film.viewer.blasts.get(0).z).isBetween(-24.02f, -23.98f));
    }
  }

  @ParameterizedTest
  @MethodSource("lines")
  void aRocketFliesFromTheMuzzleToAFighter(int ping, int seed) {
    try (Range range = lossy(ping, seed, WeaponKind.ROCKET_LAUNCHER)) {
      // Bob is at -4. A lost packet lets it fly on for a tick.
      assertThat(filmAShot(range, WeaponKind.ROCKET_LAUNCHER))
          .allSatisfy(film -> assertThat(film.viewer.blasts.get(0).z).isBetween(-5f, -3.3f));
    }
  }

  @ParameterizedTest
  @MethodSource("lines")
  void aGrenadeExplodesWhereItHasBouncedTo(int ping, int seed) {
    try (Range range = lossy(ping, seed, WeaponKind.GRENADE_LAUNCHER)) {
      List<Film> films = filmAShot(range, WeaponKind.GRENADE_LAUNCHER);

      assertThat(range.ann.blasts.get(0).distance(range.bob.blasts.get(0))).isLessThan(0.1f);
      assertThat(films).allSatisfy(film -> assertThat(film.viewer.seen).contains("bounced"));
    }
  }

  @ParameterizedTest
  @MethodSource("lines")
  void aRocketAtPointBlankExplodesOnce(int ping, int seed) {
    try (Range range = lossy(ping, seed, WeaponKind.ROCKET_LAUNCHER)) {
      range.ann.moveTo(Range.LANE, -23.9f + 0.45f * seed);
      range.run(1);

      range.ann.fire();
      range.run(2);

      for (Range.Player viewer : List.of(range.ann, range.bob)) {
        assertThat(viewer.blasts).singleElement().matches(blast -> Math.abs(blast.z + 24) < 0.02f);
      }
    }
  }

  @Test
  void aRocketWhoseSpawnIsLostAppearsOnItsWayAndDoesNotHang() {
    try (Range range = new Range(400)) {
      range.ann.arm(WeaponKind.ROCKET_LAUNCHER);
      range.bob.moveTo(Range.LANE, 10);
      range.ann.pitch = 0;
      LinkFaults line = LinkFaults.NONE.withDelay(Duration.ofMillis(200));
      Film film = new Film(range.bob);

      range.ann.fire();
      range.game.runUntil(() -> range.mode.tally.shots() == 1);
      range.game.network().setFaults(line.withLoss(1));
      range.game.runUntil(() -> !range.game.server().world().actors(Projectile.class).isEmpty());
      range.game.network().setFaults(line);
      for (int frame = 1; frame < 3 * FRAME_RATE; frame++) {
        range.game.step();
        film.expose(frame, range.bob.sees(range.ann), WeaponKind.ROCKET_LAUNCHER);
      }

      assertThat(film.places).isNotEmpty().doesNotHaveDuplicates();
      assertThat(range.bob.blasts).hasSize(1);
    }
  }

  @Test
  void anothersShotAndItsVictimsFallWaitForTheView() {
    try (Range range = new Range(150)) {
      Range.Player cat = range.join("Cat");
      range.bob.fighter().vitals.absorb(120);
      range.run(1);
      ViewClock view = ViewClock.of(cat.client.world());

      range.ann.fire();
      range.game.runUntil(() -> range.mode.tally.shots() == 1);
      double firedAt = range.game.server().world().serverTime();

      while (view.time() < firedAt - 0.001) {
        assertThat(cat.seen).isEmpty();
        assertThat(cat.sees(range.bob).vitals.looksAlive()).isTrue();
        range.game.step();
      }
      range.game.step();
      assertThat(cat.seen).containsExactly("fired", "Ann eliminated Bob");
      assertThat(cat.sees(range.bob).vitals.looksAlive()).isFalse();
    }
  }
}
