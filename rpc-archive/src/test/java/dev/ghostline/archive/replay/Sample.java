package dev.ghostline.archive.replay;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.PlayerController;
import dev.ghostline.RpcContext;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.annotation.WireFallback;
import dev.ghostline.annotation.WireName;
import dev.ghostline.archive.Recorder;
import dev.ghostline.archive.replay.Cast.Diary;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.testing.SimulatedGame;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The game of the sample files, as it was and as it has become. Nothing of the first may change.
 */
final class Sample {
  static final Schema FIRST =
      Schema.of(Knight.class, Shield.class, Ghost.class, NetTransform.class).withVersion("1");
  static final Schema PATCHED =
      Schema.of(Paladin.class, Shield.class, Halo.class, NetTransform.class).withVersion("2");

  private Sample() {}

  enum Weapon {
    SWORD,
    AXE,
    FLAIL
  }

  sealed interface Tree permits Leaf, Branch {}

  record Leaf(@Quantized(min = -10, max = 10, precision = 0.25) float weight) implements Tree {}

  record Branch(List<Tree> children) implements Tree {}

  @SuppressWarnings("ArrayRecordComponent")
  record Everything(
      boolean flag,
      byte small,
      short medium,
      char letter,
      long count,
      double ratio,
      @Nullable UUID id,
      Tree tree,
      int[] numbers,
      Set<String> words,
      Map<Weapon, Vector3f> places) {
    @Override
    public String toString() {
      return Arrays.asList(
              flag,
              small,
              medium,
              letter,
              count,
              ratio,
              id,
              tree,
              Arrays.toString(numbers),
              words,
              places.keySet(),
              places.get(Weapon.AXE).y)
          .toString();
    }
  }

  record Blow(Weapon weapon, int force) {}

  @NetClass
  @WireName("sample.Knight")
  abstract static class Knight extends Actor {
    final Shield shield = addComponent(Shield.class);
    final NetTransform transform = addComponent(NetTransform.class);

    @Replicated int hp = 100;
    @Replicated int mana;

    @Replicated
    @MaxLength(20)
    String title = "";

    @Replicated Blow last = new Blow(Weapon.SWORD, 0);
    @Replicated Actor rival;
    @Replicated Everything everything;
    @Replicated final NetList<Weapon> rack = new NetList<>();
    @Replicated final NetSet<String> deeds = new NetSet<>();
    @Replicated final NetMap<String, Integer> debts = new NetMap<>();
    @Replicated final NetBytes banner = new NetBytes(40);

    @Replicated(condition = Condition.OWNER_ONLY)
    @Quantized(min = 0, max = 100, precision = 0.5)
    float stamina;

    @NetMulticast(reliable = true)
    abstract void strike(Blow blow, @Nullable String cry);

    void strike_Implementation(Blow blow, @Nullable String cry, RpcContext call) {
      Diary.note(this, blow + " " + cry + " at " + call.serverTime());
    }

    @NetMulticast(reliable = false)
    abstract void show(Everything what);

    void show_Implementation(Everything what) {
      Diary.note(this, what.toString());
    }

    @Client(reliable = true)
    abstract void tell(String news);

    void tell_Implementation(String news) {
      Diary.note(this, news);
    }

    @Override
    public String toString() {
      return Arrays.asList(
              hp,
              mana,
              title,
              last,
              rival != null,
              everything,
              rack,
              deeds,
              debts,
              banner.get(33),
              stamina,
              components(Shield.class).stream().map(each -> each.dents).toList(),
              transform.position().x())
          .toString();
    }
  }

  @NetClass
  @WireName("sample.Shield")
  static class Shield extends ActorComponent {
    @Replicated int dents;
  }

  @NetClass
  @WireName("sample.Ghost")
  static class Ghost extends Actor {
    @Replicated boolean seen;
  }

  /** It has lost one constant, and gained one that no older build could take. */
  enum Arm {
    @WireFallback
    AXE,
    BOW,
    SWORD
  }

  record Hit(int force, @WireDefault("fair") String manner, Arm weapon) {}

  @NetClass
  static class Halo extends ActorComponent {}

  @NetClass
  @WireName("sample.Knight")
  abstract static class Paladin extends Actor {
    final Halo halo = addComponent(Halo.class);
    final NetTransform transform = addComponent(NetTransform.class);
    final Shield shield = addComponent(Shield.class);

    @Replicated
    @WireName("hp")
    int health = 100;

    @Replicated int faith = 7;

    @Replicated
    @MaxLength(3)
    String title = "";

    @Replicated Hit last;
    @Replicated Actor rival;
    @Replicated final NetList<Arm> rack = new NetList<>();

    @Replicated
    @Quantized(min = 0, max = 40, precision = 1)
    float stamina;

    @NetMulticast(reliable = true)
    abstract void strike(@WireDefault("2") int times, String cry, Hit blow);

    void strike_Implementation(int times, String cry, Hit blow) {
      Diary.note(this, times + " " + blow + " " + cry);
    }
  }

  @NetClass
  @WireName("sample.Shield")
  static class RetypedShield extends ActorComponent {
    @Replicated float dents;
  }

  /** Records twelve seconds at ten ticks a second. Its first frame is at the server's time 1. */
  static void record(Path file) {
    try (SimulatedGame game = new SimulatedGame(FIRST)) {
      game.setTickRate(10);
      World world = game.server().world();
      PlayerController player = game.playerOf(game.join());
      game.runUntil(() -> world.serverTime() > 0.85);
      Knight knight = world.spawn(Knight.class, player, spawned -> spawned.setSurvivesTravel(true));
      world.place("old ghost", Ghost.class).destroy();
      world.place("ghost", Ghost.class).seen = true;
      try (Recorder recorder = Recorder.start(game.server(), file)) {
        for (int tick = 0; tick <= 120; tick++) {
          act(knight, tick, recorder);
          game.step();
        }
      }
    }
  }

  private static void act(Knight knight, int tick, Recorder recorder) {
    knight.transform.setPosition(new Vector3f(tick, 0, 0));
    knight.mana = tick * tick;
    knight.stamina = tick / 2f;
    Everything everything =
        new Everything(
            true,
            (byte) -3,
            (short) 300,
            '\u00e9',
            Long.MIN_VALUE,
            0.1,
            new UUID(1, tick),
            new Branch(List.of(new Leaf(2.25f), new Branch(List.of()))),
            new int[] {1, -1},
            Set.of("one"),
            Map.of(Weapon.AXE, new Vector3f(1, 2, 3)));
    switch (tick) {
      case 10 -> {
        knight.title = "Sir Sample";
        knight.rack.addAll(List.of(Weapon.SWORD, Weapon.FLAIL, Weapon.SWORD));
        knight.deeds.addAll(List.of("dragon", "grail"));
        knight.debts.putAll(new TreeMap<>(Map.of("inn", 3, "smith", 40)));
        knight.everything = everything;
        knight.rival = knight.world().spawn(Ghost.class);
      }
      case 30 -> {
        knight.hp = 60;
        knight.last = new Blow(Weapon.FLAIL, 40);
        knight.shield.dents = 1;
        knight.strike(knight.last, "ha");
        knight.strike(new Blow(Weapon.AXE, 1), null);
        recorder.mark("first blow");
      }
      case 60 -> {
        knight.rack.remove(0);
        knight.rack.add(1, Weapon.AXE);
        knight.deeds.remove("dragon");
        knight.debts.put("inn", 5);
        knight.banner.set(33, (byte) 9);
        knight.everything = everything;
        knight.addComponent(Shield.class).dents = 5;
        knight.show(everything);
        knight.tell("good news");
      }
      case 90 -> knight.world().travel("castle");
      case 110 -> knight.shield.destroy();
      default -> {}
    }
  }
}
