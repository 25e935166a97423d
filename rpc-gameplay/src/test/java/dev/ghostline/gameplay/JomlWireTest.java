package dev.ghostline.gameplay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Borrowed;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.testing.SimulatedGame;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3i;
import org.joml.Vector4f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JomlWireTest {
  record All(Vector2f a, Vector3f b, Vector4f c, Vector3d d, Vector3i e) {}

  @NetClass
  abstract static class Probe extends Actor {
    @Replicated All all;

    @Replicated
    @Quantized(min = -10, max = 10, precision = 0.5)
    final Vector3f coarse = new Vector3f();

    final List<Vector3f> lent = new ArrayList<>();
    final List<Float> lengths = new ArrayList<>();
    Quaternionf turned;

    @Server(reliable = true, withValidation = false)
    abstract void turn(Quaternionf to);

    void turn_Implementation(Quaternionf to) {
      turned = to;
    }

    @Server(reliable = true, withValidation = false)
    abstract void aim(@Borrowed Vector3f from, @Borrowed Vector3f to);

    void aim_Implementation(Vector3f from, Vector3f to) {
      if (from.x < 0) {
        aim(new Vector3f(), new Vector3f());
      }
      lent.add(from);
      lengths.add(from.distance(to));
    }
  }

  private final SimulatedGame game = new SimulatedGame(Schema.of(Probe.class));
  private final NetClient client = game.join();
  private final Probe probe = game.server().world().spawn(Probe.class, game.playerOf(client));
  private final Probe copy = Lines.awaitCopy(game, probe, client);

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void vectorsNeedNoMarshalerNamed() {
    probe.all =
        new All(
            new Vector2f(1, 2),
            new Vector3f(3, 4, 5),
            new Vector4f(6, 7, 8, 9),
            new Vector3d(0.1, 0.2, 1e200),
            new Vector3i(-1, 0, 1));
    probe.coarse.set(1.1f, -2.4f, 99);

    game.runUntil(() -> copy.all != null);

    assertThat(copy.all).isEqualTo(probe.all);
    assertThat(copy.coarse).isEqualTo(new Vector3f(1, -2.5f, 10));
  }

  @Test
  void aRotationArrivesWithinASixthOfADegree() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      Quaternionf sent =
          new Quaternionf(
              random.nextGaussian(),
              random.nextGaussian(),
              random.nextGaussian(),
              random.nextGaussian());

      probe.turn(sent);

      Quaternionf error = sent.normalize().difference(probe.turned);
      assertThat(Math.toDegrees(2 * Vector3f.length(error.x, error.y, error.z)))
          .isLessThan(1.0 / 6);
      assertThat(probe.turned.lengthSquared()).isBetween(0.9999f, 1.0001f);
    }
  }

  @Test
  void theIdentityIsExactAndStandsInForWhatIsNoRotation() {
    for (Quaternionf sent :
        List.of(
            new Quaternionf(), new Quaternionf(0, 0, 0, 0), new Quaternionf(Float.NaN, 1, 0, 0))) {
      probe.turn(sent);

      assertThat(probe.turned).isEqualTo(new Quaternionf());
    }
  }

  @Test
  void aBorrowedArgumentIsReusedButNotByAnotherParameterOrANestedCall() {
    copy.aim(new Vector3f(1, 0, 0), new Vector3f(3, 0, 0));
    copy.aim(new Vector3f(-1, 0, 0), new Vector3f(4, 0, 0));

    game.runUntil(() -> probe.lengths.size() == 3);

    assertThat(probe.lengths).containsExactly(2f, 0f, 5f);
    assertThat(probe.lent.get(2)).isSameAs(probe.lent.get(0));
  }
}
