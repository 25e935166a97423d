package dev.ghostline.gameplay.ride;

import static dev.ghostline.gameplay.ride.RideFixture.STEADY;
import static dev.ghostline.gameplay.ride.RideFixture.UNTURNED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.World;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Teleports under rates by distance. The target runs along z, and is teleported along x. */
class LeapTest {
  private static final float STEP = 0.1f;
  private static final int TICKS_ON_THE_WAY = 7;

  private record Aim(Vector3f at, double viewTime) {}

  private final SimulatedGame game =
      new SimulatedGame(
          new SimulatedNetwork(1),
          Harbour.SCHEMA,
          server -> server.plaintext().cullDistance(300).fullRateDistance(30));
  private final World world = game.server().world();
  private final Sailor shooter = world.spawn(Sailor.class);
  private final Prop target = world.spawn(Prop.class);
  private final NetClient client;

  LeapTest() {
    game.network().setFaults(STEADY);
    client =
        game.awaitJoin(
            game.connect(NetClient.builder(Harbour.SCHEMA).plaintext(), game.network().open()));
    game.playerOf(client).possess(shooter);
    world.afterTick(() -> target.transform.setPosition(target.place().add(0, 0, STEP)));
  }

  @AfterEach
  void close() {
    game.close();
  }

  private void teleportTarget(float x, float z) {
    target.transform.teleport(new Vector3f(x, 0, z), UNTURNED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTargetThatIsSuddenlyNearIsHitWhereItIsDrawn(boolean shooterLeaps) {
    Rewind rewind = world.spawnLocal(Rewind.class);
    rewind.track(
        target,
        Skeleton.builder().box("all", 0.2f, 0.2f, 0.2f).build(),
        pose -> pose.set(0, target.transform.position(), target.transform.rotation()));
    teleportTarget(100, -12);
    game.run(Duration.ofSeconds(2));
    if (shooterLeaps) {
      shooter.legs.teleport(new Sailor.State(0, 95, 0));
    } else {
      teleportTarget(5, target.place().z);
    }

    List<Aim> aims = new ArrayList<>();
    for (int frame = 0; frame < 45; frame++) {
      game.step();
      Vector3f above = game.copyOf(target, client).place().add(0, 1, 0);
      aims.add(new Aim(above, ViewClock.of(client.world()).time()));
      if (frame >= TICKS_ON_THE_WAY) {
        Aim aim = aims.get(frame - TICKS_ON_THE_WAY);
        assertThat(rewind.ray(shooter, aim.viewTime, aim.at, new Vector3f(0, -1, 0), 2, new Hit()))
            .as("frame %d", frame)
            .isTrue();
      }
    }
  }

  @Test
  void oneThatIsSuddenlyFarNeitherOvershootsNorHurries() {
    for (int phase = 0; phase < 4; phase++) {
      teleportTarget(5, -6);
      game.run(Duration.ofSeconds(1));
      game.step();
      teleportTarget(100, target.place().z);
      Vector3f last = game.copyOf(target, client).place();
      for (int frame = 0; frame < 28; frame++) {
        game.step();
        Vector3f drawn = game.copyOf(target, client).place();
        if (drawn.x == last.x) {
          assertThat(drawn.z - last.z).isBetween(-0.005f, 1.5f * STEP);
        }
        last = drawn;
      }
    }
  }
}
