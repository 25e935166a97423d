package dev.ghostline.archive.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayBuffer;
import dev.ghostline.archive.replay.Cast.Door;
import dev.ghostline.archive.replay.Cast.Drone;
import dev.ghostline.gameplay.interpolation.InterpolatedFloat;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a replay draws on each frame, held against a path that is known for every moment. */
class DrawingTest extends Studio {
  private static final Duration FRAME = Duration.ofNanos(1_000_000_000 / 144);

  /** A step of the wire, and the rounding of a start's time. */
  private static final float TOLERANCE = 0.006f;

  private static void assertOnItsPath(NetTransform transform) {
    assertThat(transform.isShown()).isTrue();
    assertThat(transform.position().x())
        .isCloseTo((float) (Drone.SPEED * transform.time()), within(TOLERANCE));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 1, 8})
  void everyFrameIsOnThePathAtAnySpeedAndAfterAnySeek(double speed) {
    world.spawn(Drone.class);
    Door door = Door.place(world, "sliding");
    world.afterTick(
        () ->
            door.transform.setPosition(
                new Vector3f((float) (Drone.SPEED * world.serverTime()), 0, 0)));
    steps(10);
    record(() -> steps(1500));
    Replay replay = open();
    Door placed = Door.place(replay.world(), "sliding");
    replay.setSpeed(speed);

    for (int second : new int[] {17, 2, 11, 0}) {
      replay.seek(Duration.ofSeconds(second));
      NetTransform transform = replay.world().actors(Drone.class).get(0).transform;
      assertThat(transform.time()).isEqualTo(replay.world().serverTime());
      for (int frame = 0; frame < 144; frame++) {
        assertOnItsPath(transform);
        assertOnItsPath(placed.transform);
        float before = transform.position().x();
        replay.advance(FRAME);
        assertThat(transform.position().x() - before)
            .isBetween(0f, (float) (1.5 * Drone.SPEED * speed / 144) + TOLERANCE);
      }
      assertThat(ViewClock.of(replay.world()).delay()).isBetween(0.019, 0.05);
      assertThat(ViewClock.of(replay.world()).shown())
          .containsExactlyInAnyOrder(transform, placed.transform);
    }
  }

  @Test
  void whatWaitedForATimeDoesNotRunAfterASeekAndAPlacedActorsValueFollows() {
    Door door = Door.place(world, "gate");
    world.afterTick(() -> door.angle++);
    record(() -> steps(200));
    Replay replay = open();
    Door placed = Door.place(replay.world(), "gate");
    InterpolatedFloat angle = InterpolatedFloat.linear();
    replay.world().afterTick(() -> angle.add(placed, placed.angle));
    replay.advance(Duration.ofSeconds(3));
    List<String> ran = new ArrayList<>();
    ViewClock.of(replay.world()).at(replay.world().serverTime(), () -> ran.add("before"));

    replay.seek(Duration.ofSeconds(1));
    assertThat(angle.get()).isEqualTo(51);
    ViewClock.of(replay.world()).at(replay.world().serverTime() + 1, () -> ran.add("after"));
    playToTheEnd(replay);

    assertThat(ran).containsExactly("after");
  }

  @Test
  void aKillCamDrawsTheOthersWhereTheKillerSawThem() {
    ReplayBuffer buffer = ReplayBuffer.start(game.server(), Duration.ofSeconds(5));
    NetClient victim = game.join();
    List<Replay> clips = inboxOf(victim);
    PlayerController killer = game.playerOf(game.join());
    Drone pawn = world.spawn(Drone.class);
    Drone target = world.spawn(Drone.class);
    killer.possess(pawn);
    steps(200);

    buffer.sendClip(
        game.playerOf(victim),
        Perspective.of(killer).withViewLag(Duration.ofMillis(180)),
        Duration.ofSeconds(3),
        Duration.ZERO);
    game.runUntil(() -> !clips.isEmpty() && clips.get(0).isWhole());

    Replay clip = clips.get(0);
    clip.advance(Duration.ZERO);
    NetTransform eyes =
        ((Drone) clip.world().actors(PlayerController.class).get(0).pawn()).transform;
    NetTransform other = ((Drone) clip.world().findActor(target.netId())).transform;
    while (clip.position().compareTo(clip.length()) < 0) {
      clip.advance(FRAME);
      assertOnItsPath(eyes);
      assertOnItsPath(other);
      if (clip.position().toMillis() > 300) {
        assertThat(eyes.time() - other.time()).isCloseTo(0.18, within(0.005));
      }
    }
  }
}
