package dev.ghostline.gameplay;

import static dev.ghostline.gameplay.Lines.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.rewind.Flight;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.HitBoxes;
import dev.ghostline.gameplay.rewind.Pose;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import dev.ghostline.gameplay.rewind.Volley;
import dev.ghostline.testing.SimulatedGame;
import java.util.Random;
import org.joml.Intersectionf;
import org.joml.Quaternionf;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RewindTest {
  private static final Vector3f FORWARD = new Vector3f(0, 0, 1);
  private static final Vector3f GRAVITY = new Vector3f(0, -10, 0);
  private static final Skeleton BODY =
      Skeleton.builder()
          .box("chest", 0.5f, 1, 0.3f)
          .box("hand", 0.1f, 0.1f, 0.1f)
          .head("head", 0.2f, 0.2f, 0.2f)
          .build();

  @NetClass
  static class Dummy extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
    HitBoxes boxes;
    float speed;
    float handHeight = 1.6f;

    @Override
    protected void tick(float seconds) {
      transform.setPosition(new Vector3f(transform.position()).add(speed * seconds, 0, 0));
    }

    /** The hand is held in front of the face. */
    void pose(Pose pose) {
      pose.set(0, 0, 1, 0);
      pose.set(1, 0, handHeight, -0.4f);
      pose.set(2, 0, 1.6f, 0);
      pose.transform(transform.position(), transform.rotation());
    }
  }

  private final SimulatedGame game = new SimulatedGame(Schema.of(Dummy.class, NetTransform.class));
  private final World world = game.server().world();
  private final Rewind rewind = world.spawnLocal(Rewind.class);
  private final Hit hit = new Hit();

  @AfterEach
  void close() {
    game.close();
  }

  private Dummy dummy(float x, float z, float speed) {
    Dummy dummy = world.spawn(Dummy.class);
    dummy.transform.setPosition(new Vector3f(x, 0, z));
    dummy.speed = speed;
    dummy.boxes = rewind.track(dummy, BODY, dummy::pose);
    run(game, 0.03);
    return dummy;
  }

  private boolean shoot(double ago, float x, float y) {
    return rewind.ray(null, world.serverTime() - ago, new Vector3f(x, y, 0), FORWARD, 100, hit);
  }

  @Test
  void aRayMeetsTheBoxesBetweenTwoFramesAndMovesNothing() {
    Dummy dummy = dummy(0, 10, 6);
    run(game, 5);
    float x = dummy.transform.position().x();

    for (double ago = 0; ago < 4; ago += 0.0137) {
      float then = x - 6 * (float) ago;
      assertThat(shoot(ago, then + 0.248f, 1) && shoot(ago, then - 0.248f, 1)).isTrue();
      assertThat(shoot(ago, then + 0.252f, 1) || shoot(ago, then - 0.252f, 1)).isFalse();
    }

    assertThat(shoot(4.1, x - 6 * 4.1f, 1)).as("beyond the history").isFalse();
    assertThat(shoot(-1, x, 1)).as("the future is the present").isTrue();
    assertThat(hit.target()).isSameAs(dummy);
    assertThat(hit.boxName()).isEqualTo("chest");
    assertThat(hit.point().distance(x, 1, 9.85f)).isLessThan(1e-4f);
    assertThat(dummy.transform.position().x()).isEqualTo(x);
  }

  @Test
  void theHeadCountsFirstButANearerTargetShieldsIt() {
    dummy(0, 10, 0);
    assertThat(shoot(0, 0, 1.6f)).isTrue();
    assertThat(hit.isHead()).isTrue();
    assertThat(hit.box()).isEqualTo(BODY.indexOf("head"));

    Dummy shield = dummy(0, 5, 0);
    shield.transform.teleport(new Vector3f(0, 0.6f, 5), new Quaternionf());
    game.step();

    assertThat(shoot(0, 0, 1.6f)).isTrue();
    assertThat(hit.target()).isSameAs(shield);
    assertThat(hit.isHead()).isFalse();
    assertThat(rewind.ray(shield, world.serverTime(), new Vector3f(0, 1.6f, 5), FORWARD, 100, hit))
        .isTrue();
    assertThat(hit.isHead()).as("a shooter does not hit itself").isTrue();

    assertThat(
            rewind.ray(
                world.spawn(Dummy.class, shield),
                world.serverTime(),
                new Vector3f(0, 1.6f, 5),
                FORWARD,
                100,
                hit))
        .isTrue();
    assertThat(hit.isHead()).as("nor does what it holds").isTrue();
  }

  @Test
  void orientedBoxesAgreeWithJoml() {
    Random random = new Random(1);
    Pose pose = new Pose(Skeleton.builder().box("plank", 2, 0.4f, 1).build());
    Vector3f half = new Vector3f(1, 0.2f, 0.5f);
    Vector2f span = new Vector2f();
    int hits = 0;
    for (int i = 0; i < 20_000; i++) {
      Quaternionf turn =
          new Quaternionf()
              .rotationXYZ(random.nextFloat(7), random.nextFloat(7), random.nextFloat(7));
      Vector3f center = near(random, 1);
      Vector3f origin = near(random, 4);
      Vector3f direction = near(random, 1.5f).sub(origin).normalize();
      pose.set(0, center, turn);
      Vector3f local = turn.transformInverse(origin.sub(center, new Vector3f()));
      Vector3f along = turn.transformInverse(direction, new Vector3f());

      boolean expected =
          Intersectionf.intersectRayAab(local, along, half.negate(new Vector3f()), half, span);

      assertThat(pose.ray(origin, direction, 100, 0, hit)).isEqualTo(expected);
      if (expected) {
        hits++;
        assertThat(hit.point().distance(origin)).isCloseTo(Math.max(0, span.x), within(0.01f));
      }
    }
    assertThat(hits).isBetween(2000, 18_000);
  }

  private static Vector3f near(Random random, float reach) {
    return new Vector3f(
        random.nextFloat(-reach, reach),
        random.nextFloat(-reach, reach),
        random.nextFloat(-reach, reach));
  }

  @Test
  void rotationsBlendTheShorterWay() {
    Dummy dummy = dummy(0, 10, 0);
    dummy.transform.setRotation(new Quaternionf().rotationY(0.4f).mul(-1));
    game.step();
    Pose pose = new Pose(BODY);

    assertThat(dummy.boxes.poseAt(world.serverTime() - 1.0 / 120, pose)).isTrue();

    assertThat(pose.rotation(0, new Quaternionf()).angle()).isCloseTo(0.2f, within(0.001f));
  }

  @Test
  void aWallStopsAShot() {
    dummy(0, 10, 0);
    rewind.setWalls((origin, direction, range) -> (9.7f - origin.z()) / direction.z());

    assertThat(shoot(0, 0, 1)).isFalse();
    assertThat(hit.isWall()).isTrue();
    assertThat(hit.point().z()).isEqualTo(9.7f);
    assertThat(shoot(0, 0, 1.6f)).isTrue();
    assertThat(hit.boxName()).as("only the hand is in front of it").isEqualTo("hand");
  }

  @Test
  void aVolleyCountsHeadAndBodyPelletsForEachTarget() {
    Dummy left = dummy(-1, 10, 0);
    Dummy right = dummy(1, 10, 0);
    Vector3f[] pellets = {
      new Vector3f(-1, 1, 10), new Vector3f(1, 1.6f, 10), new Vector3f(0, 1, 10),
      new Vector3f(-1, 0.8f, 10), new Vector3f(-1, 1.6f, 10), new Vector3f()
    };
    Volley volley = new Volley();

    for (int again = 0; again < 2; again++) {
      assertThat(rewind.volley(null, world.serverTime(), new Vector3f(), pellets, 50, volley))
          .isTrue();
    }

    assertThat(volley.size()).isEqualTo(2);
    assertThat(new Object[] {volley.target(0), volley.headPellets(0), volley.bodyPellets(0)})
        .containsExactly(left, 1, 2);
    assertThat(new Object[] {volley.target(1), volley.headPellets(1), volley.bodyPellets(1)})
        .containsExactly(right, 1, 0);
    assertThat(rewind.volley(null, world.serverTime(), new Vector3f(), pellets, 5, volley))
        .isFalse();
  }

  /**
   * Lobbed from 0.3 s ago at 20 m/s, to come down at chest height 10 m away after half a second.
   */
  private Flight lob(float x, float radius) {
    Flight flight = new Flight(GRAVITY, radius, 2);
    flight.launch(world.serverTime() - 0.3, new Vector3f(x, 1, 0), new Vector3f(0, 2.5f, 20));
    return flight;
  }

  @Test
  void aProjectileMeetsTheTargetWhereItHasMovedToOnce() {
    Dummy dummy = dummy(0, 10, 6);
    run(game, 1);
    float atLaunch = dummy.transform.position().x() - 6 * 0.3f;
    Flight led = lob(atLaunch + 3, 0);
    Flight unled = lob(atLaunch, 0);
    Flight wide = lob(atLaunch + 3.4f, 0);
    Flight thick = lob(atLaunch + 3.4f, 0.15f);
    assertThat(rewind.projectile(null, led, hit)).as("it is still on its way").isFalse();
    assertThat(hit.point().z()).isCloseTo(6, within(0.001f));

    game.runUntil(() -> rewind.projectile(null, led, hit));

    assertThat(hit.target()).isSameAs(dummy);
    assertThat(hit.point().distance(atLaunch + 3, 1.018f, 9.85f)).isLessThan(0.005f);
    assertThat(led.isOver()).isTrue();
    assertThat(rewind.projectile(null, led, hit)).isFalse();
    run(game, 2);
    assertThat(rewind.projectile(null, thick, hit)).isTrue();
    assertThat(rewind.projectile(null, unled, hit) || rewind.projectile(null, wide, hit)).isFalse();
    assertThat(unled.isOver()).isTrue();
  }

  @Test
  void aWallStopsAProjectile() {
    dummy(0, 10, 0);
    rewind.setWalls((origin, direction, range) -> (9.8f - origin.z()) / direction.z());
    run(game, 1);
    Flight flight = lob(0, 0);
    double launched = flight.time();
    run(game, 1);

    assertThat(rewind.projectile(null, flight, hit)).isFalse();

    assertThat(flight.time() - launched).isBetween(9.8 / 20, 9.8 / 20 + 1.0 / 60);
    assertThat(hit.isWall() && flight.isOver()).isTrue();
    assertThat(hit.point().z()).isCloseTo(9.8f, within(0.001f));
  }

  @Test
  void nobodyIsHitOnTheWayOfATeleport() {
    Dummy dummy = dummy(0, 10, 0);
    dummy.transform.teleport(new Vector3f(20, 0, 10), new Quaternionf());
    game.step();

    assertThat(shoot(1.0 / 120, 10, 1)).isFalse();
    assertThat(shoot(1.0 / 120, 0, 1)).isTrue();
    assertThat(shoot(0, 20, 1)).isTrue();
  }

  @Test
  void nobodyIsHitInAFormerLifeOrAfterTheirEnd() {
    Dummy dummy = dummy(0, 10, 0);
    run(game, 1);
    dummy.boxes.setEnabled(false);
    assertThat(shoot(0.2, 0, 1)).isFalse();

    dummy.boxes.setEnabled(true);
    run(game, 0.1);
    assertThat(shoot(0.2, 0, 1)).isFalse();
    assertThat(shoot(0.05, 0, 1)).isTrue();

    dummy.destroy();
    assertThat(shoot(0.05, 0, 1)).isFalse();
  }

  @Test
  void aPoserThatThrowsHarmsNoOtherTarget() {
    HitBoxes broken = rewind.track(world.spawn(Dummy.class), BODY, pose -> pose.set(99, 0, 0, 0));

    assertThat(game.takeErrors(() -> dummy(0, 10, 0))).isNotEmpty();

    assertThat(shoot(0, 0, 1)).isTrue();
    broken.remove();
    game.step();
  }

  @Test
  void shotsThatAreNotFiniteMiss() {
    dummy(0, 0, 0);
    Vector3f inside = new Vector3f(0, 1, 0);
    double now = world.serverTime();
    assertThat(rewind.ray(null, now, inside, FORWARD, Float.POSITIVE_INFINITY, hit)).isTrue();

    for (float bad : new float[] {Float.NaN, Float.POSITIVE_INFINITY}) {
      assertThat(rewind.ray(null, now, new Vector3f(bad, 1, 0), FORWARD, 9, hit)).isFalse();
      assertThat(rewind.ray(null, now, inside, new Vector3f(bad, 0, 1), 9, hit)).isFalse();
      Flight flight = new Flight(GRAVITY, 0, 1);
      flight.launch(now - 0.01, inside, new Vector3f(bad));
      assertThat(rewind.projectile(null, flight, hit)).isFalse();
    }
    assertThat(rewind.ray(null, now, inside, new Vector3f(), 9, hit)).isFalse();
    assertThat(rewind.ray(null, now, inside, FORWARD, Float.NaN, hit)).isFalse();
    assertThat(rewind.ray(null, Double.NaN, inside, FORWARD, 9, hit)).isFalse();
  }

  @Test
  void aBadSkeletonIsRefusedByName() {
    assertThatThrownBy(() -> Skeleton.builder().box("arm", 1, 1, 1).head("arm", 1, 1, 1))
        .hasMessage("Two boxes are named \"arm\"");
    assertThatThrownBy(() -> Skeleton.builder().box("arm", 1, 0, 1))
        .hasMessageContaining("\"arm\" needs a positive");
    assertThatThrownBy(() -> BODY.indexOf("tail")).hasMessageContaining("no box named \"tail\"");
  }

  @Test
  void aBoxThatIsNowhereIsReportedAndMakesNobodyInvulnerable() {
    Dummy dummy = dummy(0, 10, 0);
    dummy.handHeight = Float.NaN;

    assertThat(game.takeErrors(game::step))
        .singleElement()
        .satisfies(error -> assertThat(error).hasMessageContaining("hand"));

    assertThat(shoot(0, 0, 1)).isTrue();
  }

  @Test
  void aPoserMayDisableItsOwnBoxes() {
    HitBoxes[] boxes = new HitBoxes[1];
    boxes[0] = rewind.track(world.spawn(Dummy.class), BODY, pose -> boxes[0].setEnabled(false));

    run(game, 0.1);

    assertThat(shoot(0, 0, 0)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noShotMeetsTheOldLevelsPoses(boolean rewindSurvives) {
    rewind.setSurvivesTravel(rewindSurvives);
    Dummy dummy = dummy(0, 10, 0);
    dummy.setSurvivesTravel(true);
    run(game, 1);

    world.travel("harbour");
    dummy.transform.teleport(new Vector3f(50, 0, 10), new Quaternionf());
    run(game, 0.1);

    assertThat(shoot(0.3, 0, 1)).isFalse();
    assertThat(shoot(0, 50, 1)).isEqualTo(rewindSurvives);
  }

  @Test
  void aFlightEndsWithItsRewind() {
    Flight flight = new Flight(GRAVITY, 0, 3);
    flight.launch(world.serverTime(), new Vector3f(), FORWARD);

    rewind.destroy();

    assertThat(rewind.projectile(null, flight, hit)).isFalse();
    assertThat(flight.isOver()).isTrue();
    assertThatThrownBy(() -> dummy(0, 0, 0)).hasMessageContaining("has ended");
  }
}
