package dev.ghostline.gameplay.ride;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import java.util.List;
import java.util.TreeMap;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachmentTest extends RideFixture {
  private static final Vector3fc SEAT = new Vector3f(2, 1, -1);

  private final Barge barge = steeredBarge();

  private Prop attachedTo(Prop parent) {
    return world.spawn(
        Prop.class, null, prop -> prop.transform.attach(parent.transform, SEAT, UNTURNED));
  }

  private void assertSeated(NetClient client, Prop child, Prop parent) {
    assertThat(on(client, child).place().distance(on(client, parent).toWorld(SEAT)))
        .isLessThan(0.002f);
  }

  @Test
  void aChainIsDrawnFromItsParentsInEveryFrameOfEveryScreen() {
    Prop mast = attachedTo(barge);
    Prop flag = attachedTo(mast);
    game.network().setFaults(LOSSY);
    run(2);
    run(
        3,
        () -> {
          assertThat(flag.place().distance(mast.toWorld(SEAT))).isLessThan(1e-4f);
          for (NetClient client : List.of(ann, bob)) {
            assertSeated(client, mast, barge);
            assertSeated(client, flag, mast);
          }
        });
    assertThat(on(ann, flag).transform.parent()).isSameAs(on(ann, mast).transform);
    assertThat(on(ann, mast).transform.velocity().length()).isBetween(2f, 4.5f);
  }

  @Test
  void aLateJoinerNeverSeesItAnywhereElse() {
    Prop mast = attachedTo(barge);
    run(1);
    NetClient late = join();
    Prop copy = on(late, mast);
    run(
        1,
        () -> {
          if (copy.transform.isShown() && on(late, barge).transform.isShown()) {
            assertThat(copy.place().distance(on(late, barge).toWorld(SEAT))).isLessThan(0.01f);
          }
        });
    assertSeated(late, mast, barge);
  }

  @Test
  void itCostsNoBytesWhileItsOffsetRests() {
    Prop mast = attachedTo(barge);
    run(2);
    double updatedAt = on(ann, mast).updateTime();
    run(3);
    assertThat(on(ann, mast).updateTime()).isEqualTo(updatedAt);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClientThatLacksTheParentGetsItsPlaceInTheWorld(boolean dormant) {
    Prop mast = attachedTo(barge);
    mast.setDormant(dormant);
    run(1);
    Prop copy = on(ann, mast);
    TreeMap<Double, Vector3f> path = new TreeMap<>();
    world.afterTick(() -> path.put(world.serverTime(), mast.place()));
    run(0.5);
    for (boolean hidden : new boolean[] {true, false}) {
      barge.setRelevancyRule(player -> !hidden || player != game.playerOf(ann));
      run(
          2,
          () ->
              assertThat(copy.place().distance(path.floorEntry(copy.transform.time()).getValue()))
                  .isLessThan(0.2f));
      assertThat(game.copyOf(barge, ann) == null).isEqualTo(hidden);
    }
    assertSeated(ann, mast, barge);
  }

  @Test
  void itsDistanceIsItsParentsAndItsOwnRuleHolds() {
    Prop far =
        world.spawn(
            Prop.class,
            null,
            prop -> prop.transform.attach(barge.transform, new Vector3f(900, 0, 0), UNTURNED));
    Prop secret = attachedTo(barge);
    secret.setRelevancyRule(player -> false);
    run(1);
    assertThat(game.copyOf(far, ann)).isNotNull();
    assertThat(game.copyOf(secret, ann)).isNull();

    barge.helm.teleport(new Barge.State(-900, 0, 0));
    run(1);
    assertThat(game.copyOf(far, ann)).isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itStaysInPlaceWhenItIsDetachedOrItsParentEnds(boolean parentEnds) {
    Prop mast = attachedTo(barge);
    run(1);
    Vector3f place = mast.place();
    if (parentEnds) {
      barge.destroy();
    } else {
      mast.transform.detach();
    }
    assertThat(mast.place()).isEqualTo(place);
    assertThat(mast.transform.parent()).isNull();
    assertThat(longestMove(on(ann, mast)::place, 1)).isLessThan(0.08f);
    assertThat(on(ann, mast).place().distance(place)).isLessThan(0.002f);
    assertThat(on(bob, mast).place().distance(place)).isLessThan(0.002f);
  }

  @Test
  void itGlidesBackFromAParentThatIsPredicted() {
    Prop mast = attachedTo(barge);
    run(1);
    mast.transform.detach();
    assertThat(longestMove(on(bob, mast)::place, 1)).isLessThan(0.08f);
  }

  @Test
  void circlesDepthAndMisuseAreRefused() {
    Prop top = attachedTo(barge);
    Prop bottom = top;
    for (int depth = 2; depth <= 16; depth++) {
      bottom = attachedTo(bottom);
    }
    Prop deepest = bottom;
    Prop other = world.spawn(Prop.class);
    assertThatThrownBy(() -> other.transform.attach(deepest.transform, SEAT, UNTURNED))
        .hasMessageContaining("at most 16");
    assertThatThrownBy(() -> barge.transform.attach(other.transform, SEAT, UNTURNED))
        .hasMessageContaining("at most 16");
    assertThatThrownBy(() -> other.transform.attach(other.transform, SEAT, UNTURNED))
        .hasMessageContaining("circle");
    assertThatThrownBy(() -> top.transform.attach(deepest.transform, SEAT, UNTURNED))
        .hasMessageContaining("circle");
    assertThatThrownBy(() -> top.transform.setPosition(SEAT)).hasMessageContaining("is attached");
    assertThatThrownBy(() -> on(ann, top).transform.detach())
        .hasMessageContaining("Only the server");
    other.destroy();
    assertThatThrownBy(() -> top.transform.attach(other.transform, SEAT, UNTURNED))
        .hasMessageContaining("has ended");
    run(1);
    assertSeated(ann, deepest, (Prop) deepest.transform.parent().actor());
  }

  @Test
  void aPassengerTakesNoStepsAndStillDeliversItsInputs() {
    Sailor sailor = sailorOf(ann, null, 30, 0);
    Sailor own = on(ann, sailor);
    own.legs.input = new Sailor.Input(1, 0, false);
    run(1);
    sailor.transform.attach(barge.transform, SEAT, UNTURNED);
    Sailor.State seatedIn = sailor.legs.state();
    game.network().setFaults(LOSSY);
    run(1);
    sailor.legs.inputs.clear();
    run(
        3,
        () -> {
          assertSeated(ann, sailor, barge);
          assertSeated(bob, sailor, barge);
          assertThat(own.legs.position()).isEqualTo(own.transform.position());
        });
    assertThat(sailor.legs.state()).isEqualTo(seatedIn);
    assertThat(sailor.legs.inputs).hasSizeBetween(170, 190).isSorted();
    assertThat(own.legs.corrections()).isZero();

    sailor.transform.detach();
    sailor.legs.teleport(new Sailor.State(0, 50, 0));
    run(1);
    own.legs.input = new Sailor.Input(0, 0, false);
    run(1);
    assertThat(sailor.place().x).isBetween(52f, 55f);
    assertThat(own.place().distance(sailor.place())).isLessThan(0.002f);
    assertThat(on(bob, sailor).place().distance(sailor.place())).isLessThan(0.002f);
  }

  @Test
  void aPassengerThatGetsNoStateIsReported() {
    Sailor sailor = sailorOf(ann, null, 30, 0);
    sailor.transform.attach(barge.transform, SEAT, UNTURNED);
    run(1);
    barge.destroy();
    assertThat(game.takeErrors(game::step))
        .singleElement()
        .asString()
        .contains("got no state", "teleport");
    run(1);
    assertThat(on(ann, sailor).place().x).isEqualTo(30);
  }

  @Test
  void theStateMayComeBeforeTheDetachment() {
    Sailor sailor = sailorOf(ann, null, 30, 0);
    sailor.transform.attach(barge.transform, SEAT, UNTURNED);
    run(1);
    sailor.legs.teleport(new Sailor.State(0, 40, 0));
    sailor.transform.detach();
    run(1);
    assertThat(on(ann, sailor).place().x).isEqualTo(40);
  }

  @Test
  void itIsHitWhereEachShooterDrewIt() {
    Prop target = attachedTo(barge);
    Rewind rewind = world.spawnLocal(Rewind.class);
    rewind.track(
        target,
        Skeleton.builder().box("all", 0.2f, 0.2f, 0.2f).build(),
        pose -> pose.set(0, target.transform.position(), target.transform.rotation()));
    Prop annsGun = world.spawn(Prop.class, game.playerOf(ann));
    Prop bobsGun = world.spawn(Prop.class, game.playerOf(bob));
    run(2);
    Vector3f down = new Vector3f(0, -1, 0);
    Vector3f annsAim = on(ann, target).place().add(0, 1, 0);
    double annsTime = ViewClock.of(ann.world()).time();
    Vector3f bobsAim = on(bob, target).place().add(0, 1, 0);
    double bobsTime = ViewClock.of(bob.world()).time();
    // Bob's shot is judged when the server's barge is where he had predicted it.
    Barge.State predicted = on(bob, barge).helm.state();
    game.runUntil(() -> barge.helm.state().equals(predicted));

    assertThat(rewind.ray(annsGun, annsTime, annsAim, down, 2, new Hit())).isTrue();
    assertThat(rewind.ray(bobsGun, bobsTime, bobsAim, down, 2, new Hit())).isTrue();
    assertThat(rewind.ray(annsGun, annsTime, bobsAim, down, 2, new Hit())).isFalse();
    assertThat(rewind.ray(bobsGun, bobsTime, annsAim, down, 2, new Hit())).isFalse();
  }

  @Test
  void anActorCanEndWithItsOwner() {
    Prop last = barge;
    for (int i = 0; i < 5_000; i++) {
      last = world.spawnLocal(Prop.class, last);
      world.destroyWithOwner(last);
    }
    Prop tied = world.spawn(Prop.class, barge, world::destroyWithOwner);
    Prop free = world.spawn(Prop.class, barge);
    Prop copy = on(ann, tied);
    assertThatThrownBy(() -> ann.world().destroyWithOwner(copy))
        .isInstanceOf(IllegalStateException.class);
    barge.destroy();
    run(0.5);
    assertThat(world.actors(Prop.class)).containsExactly(free);
    assertThat(copy.isDestroyed()).isTrue();
  }
}
