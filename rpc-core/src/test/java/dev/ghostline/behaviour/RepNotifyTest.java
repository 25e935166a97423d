package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.collection.NetList;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepNotifyTest extends StateFixture {
  @NetClass
  static class Door extends Actor {
    List<String> log = new ArrayList<>();

    @Replicated(onRep = "onRep_width")
    int width = 1;

    @Replicated(onRep = "onRep_angle")
    int angle;

    @Replicated(onRep = "onRep_twin")
    @Nullable Door twin;

    @Replicated int paint;

    void onRep_width(int previous) {
      log.add("width " + previous + ">" + width + " angle " + angle);
    }

    void onRep_angle() {
      log.add("angle " + angle);
    }

    void onRep_twin() {
      log.add("twin painted " + twin.paint);
    }

    @Override
    protected void onUpdated() {
      log.add("updated");
    }

    @Override
    protected void beginPlay() {
      log.add("begin");
    }
  }

  /** Counts how often the server looks at a value, in the value itself. */
  static final class Probe {
    int looks;
    int value;
  }

  static final class ProbeMarshaler implements Marshaler<Probe> {
    @Override
    public Signature signature() {
      return Signature.of(Primitive.INT);
    }

    @Override
    public void write(Probe probe, ValueWriter out) {
      probe.looks++;
      out.writeInt(probe.value);
    }

    @Override
    public Probe read(ValueReader in) {
      Probe probe = new Probe();
      probe.value = in.readInt();
      return probe;
    }
  }

  @NetClass
  @UseMarshalers(ProbeMarshaler.class)
  abstract static class Pushed extends Actor {
    final List<Integer> previous = new ArrayList<>();
    @Replicated final NetList<String> notes = new NetList<>();

    @Replicated(onRep = "onRep_gold")
    abstract int getGold();

    abstract void setGold(int gold);

    @Replicated
    abstract Probe getProbe();

    abstract void setProbe(Probe probe);

    void onRep_gold(int before) {
      previous.add(before);
    }
  }

  RepNotifyTest() {
    super(Door.class, Pushed.class);
  }

  @Test
  void aLateJoinerHearsOnceOfWhatDiffersFromTheConstructor() {
    Door door = world.spawn(Door.class);
    for (int angle = 10; angle <= 90; angle += 10) {
      door.angle = angle;
      game.step();
    }
    Door copy = await(door, join());
    settle();
    assertThat(copy.log).containsExactly("angle 90", "updated", "begin");
  }

  @Test
  void onRepsRunInDeclarationOrderAfterAllFieldsAreSet() {
    Door door = world.spawn(Door.class);
    Door copy = await(door, join());
    copy.log.clear();
    door.angle = 5;
    door.width = 0;
    settle();
    assertThat(copy.log).containsExactly("width 1>0 angle 5", "angle 5", "updated");
  }

  @Test
  void aPacketIsAppliedInPhasesAcrossActors() {
    NetClient client = join();
    settle();
    List<String> log = new ArrayList<>();
    client
        .world()
        .onConstruct(
            actor -> {
              ((Door) actor).log = log;
              log.add("construct");
            });
    Door left = world.spawn(Door.class, null, it -> it.paint = 1);
    Door right = world.spawn(Door.class, null, it -> it.paint = 2);
    left.twin = right;
    right.twin = left;
    settle();
    assertThat(log)
        .containsExactly(
            "construct",
            "construct",
            "twin painted 2",
            "updated",
            "twin painted 1",
            "updated",
            "begin",
            "begin");
  }

  @Test
  void anOnRepThatThrowsHarmsNothingBehindIt() {
    NetClient client = join();
    Door door = world.spawn(Door.class);
    door.twin = door;
    Door copy = await(door, client);
    copy.log.clear();
    // Its onRep does not expect null.
    door.twin = null;
    Door other = world.spawn(Door.class, null, it -> it.angle = 3);
    assertThat(game.takeErrors(this::settle))
        .singleElement()
        .isInstanceOf(NullPointerException.class);
    assertThat(copy.log).containsExactly("updated");
    assertThat(game.copyOf(other, client).log).containsExactly("angle 3", "updated", "begin");
  }

  @Test
  void aClientsOwnWriteLastsUntilThatPropertyArrives() {
    Door door = world.spawn(Door.class, null, it -> it.width = 1000);
    Door copy = await(door, join());
    copy.width = -5;
    door.paint = 3;
    settle();
    assertThat(copy.width).isEqualTo(-5);
    assertThat(door.width).isEqualTo(1000);

    copy.log.clear();
    door.width++;
    settle();
    assertThat(copy.log).containsExactly("width -5>1001 angle 0", "updated");
  }

  @Test
  void anActorWithOnlyPushedPropertiesIsNeverPolled() {
    Probe probe = new Probe();
    Pushed actor = world.spawn(Pushed.class, null, it -> it.setProbe(probe));
    Pushed copy = await(actor, join());
    int looks = probe.looks;
    settle();
    assertThat(probe.looks).isEqualTo(looks);

    actor.setGold(4);
    actor.setGold(5);
    settle();
    actor.notes.add("rich");
    settle();
    assertThat(probe.looks).isEqualTo(looks + 2);
    assertThat(copy.getGold()).isEqualTo(5);
    assertThat(copy.previous).containsExactly(0);
    assertThat(copy.notes).containsExactly("rich");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theLastChangeArrivesThoughItsPacketIsLost(boolean dormant) {
    NetClient client = join();
    Door door = world.spawn(Door.class);
    Door copy = await(door, client);
    settle();
    door.angle = 45;
    door.setDormant(dormant);
    lose(game.server(), client, 20);
    assertThat(copy.angle).isZero();
    heal();
    assertThat(copy.angle).isEqualTo(45);
  }

  @Test
  void aLostChangeArrivesBesideAnAcknowledgedOne() {
    NetClient client = join();
    Door door = world.spawn(Door.class);
    Door copy = await(door, client);
    settle();
    door.angle = 45;
    lose(game.server(), client, 1);
    door.paint = 2;
    game.step();
    assertThat(List.of(copy.angle, copy.paint)).containsExactly(45, 2);
  }

  @Test
  void aValueThatGoesBackArrivesThoughAnAcknowledgementIsLost() {
    NetClient client = join();
    Door door = world.spawn(Door.class);
    Door copy = await(door, client);
    settle();
    door.width = 2;
    lose(client, game.server(), 1);
    assertThat(copy.width).isEqualTo(2);
    door.width = 1;
    lose(client, game.server(), 1);
    settle();
    assertThat(copy.width).isEqualTo(1);
  }

  @Test
  void anUpdateCarriesTheServerTimeOfItsTick() {
    NetClient client = join();
    game.network().setFaults(BAD);
    Door door = world.spawn(Door.class);
    Door copy = await(door, client);
    Map<Integer, Double> timeOfPaint = new HashMap<>();
    for (int tick = 0; tick < 300; tick++) {
      door.paint += tick % 7 < 3 ? 1 : 0;
      game.step();
      timeOfPaint.putIfAbsent(door.paint, world.serverTime());
      if (copy.paint > 0) {
        assertThat(copy.updateTime()).isEqualTo(timeOfPaint.get(copy.paint));
      }
    }
    assertThat(copy.paint).isGreaterThan(100);
  }
}
