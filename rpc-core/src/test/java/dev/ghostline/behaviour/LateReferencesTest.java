package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LateReferencesTest extends StateFixture {
  @NetClass
  static class Target extends Actor {}

  @NetClass
  static class Wheel extends ActorComponent {}

  record Mark(@Nullable Target target, int strength) {}

  @NetClass
  abstract static class Hunter extends Actor {
    final List<Target> preys = new ArrayList<>();
    final List<Target> arguments = new ArrayList<>();
    int markReps;

    @Replicated(onRep = "onRep_prey")
    @Nullable Target prey;

    @Replicated(onRep = "onRep_mark")
    Mark mark = new Mark(null, 0);

    @Replicated List<Target> plain = List.of();
    @Replicated @Nullable Wheel wheel;
    @Replicated final NetList<Target> list = new NetList<>();
    @Replicated final NetSet<Target> set = new NetSet<>();
    @Replicated final NetMap<Target, Integer> byTarget = new NetMap<>();
    @Replicated final NetMap<String, Mark> marks = new NetMap<>();
    @Replicated final NetSet<Mark> markSet = new NetSet<>();

    void onRep_prey() {
      preys.add(prey);
    }

    void onRep_mark() {
      markReps++;
    }

    @NetMulticast(reliable = true)
    abstract void multicastAim(Target target);

    void multicastAim_Implementation(Target target) {
      arguments.add(target);
    }

    void pointAllAt(Target target) {
      prey = target;
      mark = new Mark(target, 0);
      plain = List.of(target);
      list.add(target);
      set.add(target);
      byTarget.put(target, 1);
      marks.put("a", mark);
    }

    void assertAllPointAt(@Nullable Target target) {
      assertThat(prey).isSameAs(target);
      assertThat(mark).isEqualTo(new Mark(target, 0));
      assertThat(plain).containsExactly(target);
      assertThat(list).containsExactly(target);
      assertThat(set).isEqualTo(target == null ? Set.of() : Set.of(target));
      assertThat(byTarget).isEqualTo(target == null ? Map.of() : Map.of(target, 1));
      assertThat(marks).isEqualTo(Map.of("a", mark));
    }
  }

  private NetClient client;
  private Hunter hunter;
  private Hunter copy;

  LateReferencesTest() {
    super(Target.class, Hunter.class, Wheel.class);
  }

  @BeforeEach
  void spawnTheHunter() {
    client = join();
    hunter = world.spawn(Hunter.class);
    copy = await(hunter, client);
  }

  private Target hiddenTarget() {
    return world.spawn(Target.class, null, it -> it.setGroup("hidden"));
  }

  @Test
  void aReferenceResolvesWhenItsTargetArrivesAndTurnsNullWhenItLeaves() {
    Target target = hiddenTarget();
    hunter.pointAllAt(target);
    settle();
    copy.assertAllPointAt(null);

    target.setGroup(null);
    Target seen = await(target, client);
    copy.assertAllPointAt(seen);
    assertThat(copy.preys).containsExactly(seen);

    target.setGroup("hidden");
    settle();
    copy.assertAllPointAt(null);
    assertThat(copy.preys).containsExactly(seen, null);
    assertThat(copy.markReps).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReferenceTurnsNullWhenItsTargetIsDestroyedOrTornOff(boolean tornOff) {
    Target target = world.spawn(Target.class);
    hunter.pointAllAt(target);
    Target seen = await(target, client);
    if (tornOff) {
      target.tearOff();
    } else {
      target.destroy();
    }
    settle();
    copy.assertAllPointAt(null);
    assertThat(copy.preys).containsExactly(seen, null);
  }

  @Test
  void aTargetThatLeavesAndReturnsInOnePacketIsANewInstanceWithOnRep() {
    Target target = world.spawn(Target.class);
    hunter.pointAllAt(target);
    Target first = await(target, client);
    target.setGroup("hidden");
    target.setGroup(null);
    settle();
    Target second = game.copyOf(target, client);
    copy.assertAllPointAt(second);
    assertThat(copy.preys).containsExactly(first, second);
  }

  @Test
  void keysThatAreEqualWhileUnresolvedCountOnce() {
    Target first = hiddenTarget();
    Target second = hiddenTarget();
    hunter.markSet.addAll(List.of(new Mark(first, 1), new Mark(second, 1)));
    settle();
    assertThat(copy.markSet).containsExactly(new Mark(null, 1));

    first.setGroup(null);
    Mark resolved = new Mark(await(first, client), 1);
    assertThat(copy.markSet).containsExactly(resolved, new Mark(null, 1));
    assertThat(copy.markSet.contains(new Mark(null, 1))).isTrue();

    hunter.markSet.remove(new Mark(second, 1));
    settle();
    assertThat(copy.markSet).containsExactly(resolved);
  }

  @Test
  void aReferenceToAComponentFollowsIt() {
    Target target = hiddenTarget();
    hunter.wheel = target.addComponent(Wheel.class);
    settle();
    assertThat(copy.wheel).isNull();
    target.setGroup(null);
    assertThat(await(target, client).component(Wheel.class)).isNotNull().isSameAs(copy.wheel);
    hunter.wheel.destroy();
    settle();
    assertThat(copy.wheel).isNull();
  }

  @Test
  void aReferenceFromTheLevelTurnsNullToo() {
    List<Hunter> hunters = new ArrayList<>();
    for (World side : List.of(world, client.world())) {
      Target target = side.place("deer", Target.class);
      hunters.add(side.place("hunter", Hunter.class, it -> it.pointAllAt(target)));
    }
    settle();
    hunters.get(0).prey.destroy();
    settle();
    hunters.get(1).assertAllPointAt(null);
    assertThat(hunters.get(1).preys).containsExactly((Target) null);
  }

  @Test
  void anArgumentThatTheClientCannotSeeArrivesAsNullAndTheLaneGoesOn() {
    hunter.multicastAim(hiddenTarget());
    Target visible = world.spawn(Target.class);
    hunter.multicastAim(visible);
    settle();
    assertThat(copy.arguments).containsExactly(null, await(visible, client));
  }
}
