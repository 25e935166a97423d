package dev.ghostline.archive.save;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.annotation.WireFallback;
import dev.ghostline.annotation.WireName;
import dev.ghostline.archive.Migration;
import dev.ghostline.archive.Saves;
import dev.ghostline.collection.NetList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MigrationTest {
  enum OldRank {
    PAGE,
    SQUIRE,
    KNIGHT
  }

  enum Rank {
    KING,
    @WireFallback
    PAGE,
    KNIGHT
  }

  record OldGear(int luck, OldRank rank, String motto) {}

  record Gear(Rank rank, @WireDefault("3") long wear, @Nullable String maker, String motto) {}

  @NetClass
  @Saved
  @WireName("game.Hero")
  static class OldHero extends Actor {
    @Replicated int hp = 1;

    @Replicated
    @Quantized(min = 0, max = 1, precision = 0.5)
    float speed;

    @Replicated int[] scores = {};
    @Replicated Vector3f home = new Vector3f();
    @Replicated int gold;
    @Replicated String mana = "";
    @Replicated OldGear gear;
    @Replicated Actor rival;
  }

  @NetClass
  @Saved
  @WireName("game.Hero")
  static class Knight extends Actor {
    final Shield shield = addComponent(Shield.class);

    @Replicated
    @WireName("hp")
    long health;

    @Saved double speed;
    @Replicated final NetList<Short> scores = new NetList<>();
    @Replicated Vector3d home;
    @Replicated int coins;
    @Replicated int mana = 50;
    @Replicated Gear gear;
    @Replicated Actor rival;
    @Replicated int level = 9;
  }

  @NetClass
  @WireName("game.Shield")
  static class Shield extends ActorComponent {
    @Replicated int dents;
  }

  @NetClass
  @Saved
  @WireName("pets.Cat")
  static class Cat extends Actor {}

  @NetClass
  @WireName("pets.Collar")
  static class Collar extends ActorComponent {}

  private static final Migration ALL =
      Migration.NONE
          .convert(1, Knight.class, saved -> saved.put("coins", 100 * (Long) saved.remove("gold")))
          .drop("pets")
          .drop("game.Hero.mana")
          .drop("game.Hero.gear.luck");

  private final Bench bench = new Bench();

  MigrationTest() {
    World old =
        bench.restart(
            Schema.of(OldHero.class, Shield.class).withMod("pets", Cat.class, Collar.class),
            builder -> {});
    OldHero hero = old.spawn(OldHero.class);
    hero.hp = 77;
    hero.speed = 0.3f;
    hero.scores = new int[] {1, 300};
    hero.home.set(1, 2, 3);
    hero.gold = 5;
    hero.gear = new OldGear(1, OldRank.SQUIRE, "onward");
    hero.rival = old.spawn(Cat.class);
    hero.addComponent(Collar.class);
    hero.addComponent(Shield.class).dents = 4;
    bench.write();
  }

  private void patch(Migration migration) {
    Saves.setMigration(
        bench.restart(Schema.of(Knight.class, Shield.class), builder -> {}), migration);
  }

  @Test
  void allThatCannotBeHeldIsRefusedByName() {
    patch(Migration.NONE);
    assertThat(bench.refusalOfRead())
        .contains(
            "pets.Cat (it is not in the schema; it was in the mod pets)",
            "pets.Collar",
            "game.Hero.gold (there is no such saved member)",
            "game.Hero.mana (a String is no int)",
            "game.Hero.gear.luck")
        .doesNotContain("game.Hero.hp", "scores");
  }

  @Test
  void theRestMatchesByNameAndIsConvertedOnce() {
    for (int run = 0; run < 2; run++) {
      patch(ALL);
      bench.read();
      Knight knight = bench.only(Knight.class);
      assertThat(
              List.<Object>of(knight.health, knight.speed, knight.coins, knight.mana, knight.level))
          .containsExactly(77L, (double) 0.3f, 500, 50, 9);
      assertThat(knight.scores).containsExactly((short) 1, (short) 300);
      assertThat(knight.home).isEqualTo(new Vector3d(1, 2, 3));
      assertThat(knight.gear).isEqualTo(new Gear(Rank.PAGE, 3, null, "onward"));
      assertThat(knight.rival).isNull();
      assertThat(knight.components(ActorComponent.class)).containsExactly(knight.shield);
      assertThat(knight.shield.dents).isEqualTo(4);
      bench.write();
    }
    patch(Migration.NONE);
    assertThat(bench.refusalOfRead()).contains("revision 1");
  }

  @Test
  void aNumberThatNoLongerFitsIsRefused() {
    patch(ALL.convert(2, Knight.class, saved -> saved.put("scores", List.of(70_000))));
    assertThat(bench.refusalOfRead()).contains("game.Hero.scores (70000 is no short)");
  }

  @Test
  void aConversionOrAMarshalerThatFailsLeavesTheWorldAlone() {
    patch(
        ALL.convert(
            2,
            Actor.class,
            saved -> {
              throw new IllegalStateException("oops");
            }));
    assertThat(bench.refusalOfRead()).contains("game.Hero to revision 2", "oops");
    patch(ALL.convert(2, Knight.class, saved -> saved.put("home", List.of(1, 2))));
    assertThat(bench.refusalOfRead()).contains("game.Hero.home cannot be restored");
  }

  @Test
  void aNameThatIsPlacedAsAnotherClassIsRefused() {
    bench.restart().place("gate", Things.Door.class).open = true;
    bench.write();
    bench.restart().place("gate", Things.Node.class);
    assertThat(bench.refusalOfRead()).contains("gate (it was a", "Door");
    Saves.setMigration(bench.world, Migration.NONE.drop("gate"));
    bench.read();
  }
}
