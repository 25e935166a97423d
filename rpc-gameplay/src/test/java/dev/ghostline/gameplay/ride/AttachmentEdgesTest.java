package dev.ghostline.gameplay.ride;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.World;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Attachment together with levels, rates, relevancy and lifetimes. */
class AttachmentEdgesTest extends RideFixture {
  private static final Vector3fc SEAT = new Vector3f(2, 1, -1);

  private Prop attachedTo(Prop parent) {
    return world.spawn(
        Prop.class, null, prop -> prop.transform.attach(parent.transform, SEAT, UNTURNED));
  }

  private Prop at(float x) {
    return world.spawn(Prop.class, null, prop -> prop.transform.setPosition(new Vector3f(x, 0, 0)));
  }

  /** It goes along x at 3 m/s. */
  private Prop moving(Prop prop) {
    prop.every(1.0 / Harbour.RATE, () -> prop.transform.setPosition(prop.place().add(0.05f, 0, 0)));
    return prop;
  }

  private void assertSeated(NetClient client, Prop child, Prop parent) {
    assertThat(on(client, child).place().distance(on(client, parent).toWorld(SEAT)))
        .isLessThan(0.003f);
  }

  @ParameterizedTest
  @CsvSource({"false, 60", "true, 60", "false, 1"})
  void aParentThatComesBackAtRestCarriesItAgain(boolean dormant, int rate) {
    Prop parent = at(10);
    Prop child = attachedTo(parent);
    child.setDormant(dormant);
    child.setUpdateFrequency(rate);
    run(1);
    parent.setRelevancyRule(player -> false);
    run(2);
    NetClient late = join();
    run(1);
    assertThat(on(ann, child).place().x).isEqualTo(12);
    assertThat(on(late, child).place().x).isEqualTo(12);
    parent.setRelevancyRule(null);
    run(2);
    moving(parent);
    run(1);

    run(
        2,
        () -> {
          assertSeated(ann, child, parent);
          assertSeated(late, child, parent);
        });
    double updatedAt = on(ann, child).updateTime();
    run(2);
    assertThat(on(ann, child).updateTime()).isEqualTo(updatedAt);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itGoesThroughATravel(boolean parentToo) {
    Prop parent = moving(at(10));
    Prop child = attachedTo(parent);
    Sailor sailor = sailorOf(ann, null, 0, 0);
    sailor.transform.attach(parent.transform, SEAT, UNTURNED);
    parent.setSurvivesTravel(parentToo);
    child.setSurvivesTravel(true);
    sailor.setSurvivesTravel(true);
    run(1);

    world.travel("next");
    run(2);

    if (parentToo) {
      assertSeated(ann, child, parent);
      assertSeated(ann, sailor, parent);
    } else {
      assertThat(on(ann, child).place().distance(child.place())).isLessThan(0.003f);
      assertThat(on(ann, sailor).place().distance(sailor.place())).isLessThan(0.003f);
    }
  }

  @Test
  void itFollowsTheServersParentOnceThatIsTornOff() {
    Prop parent = moving(at(10));
    Prop child = attachedTo(parent);
    run(1);

    parent.tearOff();

    assertThat(longestMove(on(ann, child)::place, 1)).isLessThan(0.076f);
    assertThat(child.place().x - on(ann, child).place().x).isBetween(0f, 0.7f);
  }

  @Test
  void aDriverMayOwnTheVehicleAndChangeSeats() {
    Sailor sailor = sailorOf(ann, null, 30, 0);
    Barge barge = world.spawn(Barge.class, sailor);
    Prop hat = attachedTo(sailor);
    on(ann, barge).helm.course = new Barge.Course(3, 0.5f);
    run(1);
    sailor.transform.attach(at(50).transform, SEAT, UNTURNED);
    sailor.transform.detach();
    sailor.transform.attach(barge.transform, SEAT, UNTURNED);
    run(1);

    run(
        1,
        () -> {
          for (NetClient client : List.of(ann, bob)) {
            assertSeated(client, sailor, barge);
            assertSeated(client, hat, sailor);
          }
        });
    assertThat(on(ann, sailor).legs.corrections()).isZero();
  }

  @Test
  void anOffsetThatMovesIsInterpolated() {
    Prop parent = moving(at(0));
    Prop child = attachedTo(parent);
    Vector3f offset = new Vector3f(SEAT);
    child.every(
        1.0 / Harbour.RATE,
        () -> child.transform.attach(parent.transform, offset.add(0, 0.05f, 0), UNTURNED));
    game.network().setFaults(LOSSY);
    run(2);

    assertThat(longestMove(on(ann, child)::place, 2)).isLessThan(0.107f);
    child.transform.detach();
  }

  @Test
  void oneThatIsAttachedForNoTimeEndsUpThere() {
    Prop child = at(0);
    run(1);
    child.transform.attach(at(50).transform, SEAT, UNTURNED);
    child.transform.detach();

    Prop copy = on(ann, child);
    run(12, () -> assertThat(copy.place().x).isIn(0f, 52f));
    assertThat(copy.place().x).isEqualTo(52);
  }

  @Test
  void oneThatEndsWithItsParentStaysOnItAndIsHiddenWithIt() {
    Barge barge = steeredBarge();

    Prop mast = attachedTo(barge);
    mast.setOwner(barge);
    world.destroyWithOwner(mast);
    run(3.2);
    List<Prop> masts = List.of(on(ann, mast), on(bob, mast));
    List<Barge> barges = List.of(on(ann, barge), on(bob, barge));
    int[] framesApart = new int[2];

    barge.destroy();

    run(
        2,
        () -> {
          for (int i = 0; i < 2; i++) {
            boolean shown = masts.get(i).transform.isShown();
            framesApart[i] += shown == barges.get(i).transform.isShown() ? 0 : 1;
            if (shown) {
              assertThat(masts.get(i).place().distance(barges.get(i).toWorld(SEAT)))
                  .isLessThan(0.06f);
            }
          }
        });
    assertThat(framesApart).containsOnly(0);
  }

  private static Prop placeLampOnPost(World level, float x) {
    Prop post =
        level.place("post", Prop.class, prop -> prop.transform.setPosition(new Vector3f(x, 0, 0)));
    return level.place(
        "lamp", Prop.class, prop -> prop.transform.attach(post.transform, SEAT, UNTURNED));
  }

  @ParameterizedTest
  @ValueSource(floats = {50, 900})
  void aPlacedOneIsOnItsParentFromTheStart(float x) {
    Prop lamp = placeLampOnPost(world, x);
    Prop copy = placeLampOnPost(ann.world(), x);

    run(
        1,
        () -> {
          assertThat(copy.place().distance(lamp.place())).isLessThan(0.003f);
          assertThat(copy.transform.isShown()).isTrue();
          assertThat(copy.transform.parent()).isNotNull();
        });

    game.playerOf(ann).setViewPoint(x, 0, 0);
    Prop post = moving((Prop) lamp.transform.parent().actor());
    run(1, () -> assertSeated(ann, lamp, post));
    lamp.transform.detach();
    run(1);
    assertThat(copy.place().distance(lamp.place())).isLessThan(0.003f);
  }

  @Test
  void oneThatIsCarriedOutOfItsRangeIsStillLeftInPlace() {
    Prop parent = at(100);
    Prop other = attachedTo(parent);
    Prop child = attachedTo(parent);
    child.transform.setRange(10);
    run(1);

    parent.destroy();
    run(1);

    assertThat(other.transform.parent()).isNull();
    assertThat(on(ann, child).place().x).isEqualTo(102);
  }

  @Test
  void aSpawnThatFailsLeavesNoLinkBehind() {
    Prop parent = at(10);
    Prop orphan = at(0);
    assertThatThrownBy(
            () ->
                world.spawn(
                    Prop.class,
                    null,
                    prop -> {
                      prop.transform.attach(parent.transform, SEAT, UNTURNED);
                      orphan.transform.attach(prop.transform, SEAT, UNTURNED);
                      throw new IllegalStateException("no");
                    }))
        .hasMessage("no");

    assertThat(orphan.transform.parent()).isNull();
    parent.destroy();
    run(1);
    assertThat(on(ann, orphan).place().x).isEqualTo(14);
  }

  @ParameterizedTest
  @CsvSource({
    "sent, 4, 60",
    "sent, 60, 4",
    "hidden, 4, 60",
    "hidden, 60, 4",
    "local, 60, 60",
    "new, 60, 60"
  })
  void itIsHitWhereItIsDrawnWhateverItsParentIs(String kind, int parentRate, int childRate) {
    Prop[] made = new Prop[1];
    Prop parent =
        switch (kind) {
          case "local" -> world.spawnLocal(Prop.class);
          case "new" -> world.spawn(Prop.class, null, prop -> made[0] = attachedTo(prop));
          default -> at(0);
        };
    moving(parent).setUpdateFrequency(parentRate);
    parent.setRelevancyRule(player -> !kind.equals("hidden"));
    Prop target = made[0] == null ? attachedTo(parent) : made[0];
    target.setUpdateFrequency(childRate);
    Rewind rewind = world.spawnLocal(Rewind.class);
    rewind.setMaxRewind(1);
    rewind.track(
        target,
        Skeleton.builder().box("all", 0.1f, 0.1f, 0.1f).build(),
        pose -> pose.set(0, target.transform.position(), target.transform.rotation()));
    Prop gun = world.spawn(Prop.class, game.playerOf(ann));
    run(3);

    for (int shot = 0; shot < 8; shot++) {
      Vector3f aim = on(ann, target).place().add(0, 1, 0);
      double time = ViewClock.of(ann.world()).time();
      run(0.08);
      assertThat(rewind.ray(gun, time, aim, new Vector3f(0, -1, 0), 2, new Hit())).isTrue();
    }
  }

  @Test
  void noJumpIsTakenForASpeed() {
    Prop parent = moving(at(100));
    Prop born = attachedTo(parent);
    Prop picked = at(50);
    Runnable check =
        () -> {
          for (World each : List.of(world, ann.world())) {
            for (Prop prop : each.actors(Prop.class)) {
              assertThat(prop.transform.velocity().length()).isLessThan(7);
            }
          }
        };
    run(1, check);
    picked.transform.attach(born.transform, SEAT, UNTURNED);
    run(1, check);
    parent.transform.teleport(new Vector3f(-100, 0, 0), UNTURNED);
    run(1, check);

    assertThat(on(ann, picked).transform.velocity().x()).isBetween(2.5f, 3.5f);
  }

  @Test
  void itIsNotShownBeforeASlowParent() {
    Prop parent = world.spawn(Prop.class, null, prop -> prop.setUpdateFrequency(2));
    Prop child = attachedTo(parent);
    Prop copy = on(ann, child);

    run(
        1,
        () -> assertThat(copy.transform.isShown()).isEqualTo(on(ann, parent).transform.isShown()));
  }

  @Test
  void itIsShownAsSoonAsAPredictedParent() {
    Sailor parent = sailorOf(ann, null, 0, 0);
    Prop copy = on(ann, attachedTo(parent));

    run(
        1,
        () -> assertThat(copy.transform.isShown()).isEqualTo(on(ann, parent).transform.isShown()));
  }

  @Test
  void oneThatArrivesWithAPredictedParentIsOnItFromItsFirstFrame() {
    Prop mast = world.spawn(Prop.class);
    Barge barge = steeredBarge();
    mast.transform.attach(barge.transform, SEAT, UNTURNED);
    run(1);
    NetClient again = rejoin(bob);
    on(again, barge).helm.course = new Barge.Course(3, 0.5f);
    on(again, mast);

    run(1, () -> assertSeated(again, mast, barge));
  }
}
