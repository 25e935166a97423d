package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ViewDistanceTest {
  @NetClass
  static class Mark extends Actor {}

  private final SimulatedGame game =
      new SimulatedGame(
          new SimulatedNetwork(0), Schema.of(Mark.class), builder -> builder.cullDistance(100));
  private final World world = game.server().world();
  private final PlayerController ann = game.playerOf(game.join());
  private final PlayerController bob = game.playerOf(game.join());

  @Test
  void aPartySeesItsOwnAtAnyDistanceButNotPastAGroupOrARule() {
    Mark hero = world.spawn(Mark.class, null, mark -> mark.setNetPosition(5000, 0, 0));
    Mark sword = world.spawn(Mark.class, hero, mark -> mark.setRelevancy(Relevancy.AS_OWNER));
    world.setAlwaysNear(hero, "party");
    bob.setViewPoint(5000, 0, 0);
    game.step();
    assertThat(whoSees(sword)).containsExactly(bob);
    ann.joinGroup("party");
    assertThat(whoSees(sword)).containsExactly(ann, bob);
    assertThat(game.server().explainRelevancy(hero, ann)).contains("always near");
    hero.setNetPosition(-5000, 0, 0);
    game.step();
    assertThat(whoSees(hero)).containsExactly(ann);
    hero.setGroup("dungeon");
    assertThat(whoSees(hero)).isEmpty();
    hero.setGroup(null);
    hero.setRelevancyRule(player -> false);
    assertThat(whoSees(hero)).isEmpty();
    hero.setRelevancyRule(null);
    ann.leaveGroup("party");
    assertThat(whoSees(sword)).isEmpty();
  }

  private List<PlayerController> whoSees(Actor actor) {
    return Stream.of(ann, bob).filter(player -> game.server().isRelevant(actor, player)).toList();
  }

  @Test
  void eachPlayerSeesAsFarAsTheirOwnDistanceWhileAllMoves() {
    Random random = new Random(1);
    Map<Mark, double[]> marks = new LinkedHashMap<>();
    for (int i = 0; i < 150; i++) {
      double cull = i % 3 == 0 ? 40 : 100;
      marks.put(
          world.spawn(Mark.class, null, mark -> mark.setCullDistance(cull)),
          new double[] {0, 0, cull});
    }
    Map<PlayerController, double[]> eyes =
        Map.of(ann, new double[] {0, 0, 100}, bob, new double[] {0, 0, 100});
    int seenBeyondTheDefault = 0;
    for (int round = 0; round < 80; round++) {
      boolean all = round == 0;
      marks.forEach(
          (mark, at) -> {
            if (all || random.nextInt(4) == 0) {
              at[0] = random.nextDouble(-900, 900);
              at[1] = random.nextDouble(-900, 900);
              mark.setNetPosition(at[0], at[1], 0);
            }
          });
      for (PlayerController player : List.of(ann, bob)) {
        double[] eye = eyes.get(player);
        eye[0] += all || random.nextBoolean() ? random.nextDouble(-120, 120) : 0;
        player.setViewPoint(eye[0], eye[1], 0);
        if (random.nextInt(3) == 0) {
          eye[2] = random.nextDouble(20, 800);
          world.setViewDistance(player, eye[2]);
        }
      }
      game.run(Duration.ofMillis(300));
      for (PlayerController player : List.of(ann, bob)) {
        double[] eye = eyes.get(player);
        for (Map.Entry<Mark, double[]> each : marks.entrySet()) {
          double[] at = each.getValue();
          double share = Math.hypot(at[0] - eye[0], at[1] - eye[1]) / (at[2] * eye[2] / 100);
          if (share <= 1 || share > 1.1) {
            assertThat(game.server().isRelevant(each.getKey(), player))
                .as("round %d", round)
                .isEqualTo(share <= 1);
          }
          seenBeyondTheDefault += share <= 1 && share * eye[2] > 300 ? 1 : 0;
        }
      }
    }
    assertThat(seenBeyondTheDefault).isGreaterThan(100);
  }

  @Test
  void aDistanceBeyondTheGridsReachIsRefused() {
    assertThatThrownBy(() -> world.setViewDistance(ann, 801))
        .hasMessageContaining("8 times")
        .hasMessageContaining("cullDistance");
  }
}
