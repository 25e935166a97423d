package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.testing.SimulatedGame;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListingTest {
  @NetClass
  static class Tree extends Actor {}

  @NetClass
  static class Oak extends Tree {}

  @NetClass
  static class Rock extends Actor {}

  @Test
  void aListOfActorsIsReusedUntilOneOfItsClassComesOrGoes() {
    try (SimulatedGame game = new SimulatedGame(Schema.of(Tree.class, Oak.class, Rock.class))) {
      World world = game.server().world();
      Tree tree = world.spawn(Tree.class);
      List<Tree> before = world.actors(Tree.class);

      world.spawn(Rock.class).destroy();
      assertThat(world.actors(Tree.class)).isSameAs(before);

      Oak oak = world.spawn(Oak.class);
      assertThat(world.actors(Tree.class)).containsExactly(tree, oak);

      world.onDespawn(
          Tree.class, gone -> assertThat(world.actors(Tree.class)).doesNotContain(gone));
      tree.destroy();
      game.step();
      assertThat(world.actors(Tree.class)).containsExactly(oak);
      assertThat(before).containsExactly(tree);
    }
  }
}
