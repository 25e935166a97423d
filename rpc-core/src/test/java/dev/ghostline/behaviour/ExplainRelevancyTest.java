package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.NetClass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExplainRelevancyTest {
  @NetClass
  static class Crate extends Actor {}

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Crate.class);
  private final Crate crate = two.spawn(Crate.class, two.annPlayer);

  /** The words must agree with what Bob's client really has. */
  private void check(Actor actor, boolean relevant, String words) {
    two.settle();
    assertThat(two.atBob(actor) != null).isEqualTo(relevant);
    assertThat(two.server.isRelevant(actor, two.bobPlayer)).isEqualTo(relevant);
    assertThat(two.server.explainRelevancy(actor, two.bobPlayer)).contains(words);
  }

  @Test
  void byOwnershipAndMode() {
    check(crate, true, "no position");
    check(two.annPlayer, false, "another player's controller");
    crate.setRelevancy(Relevancy.ALWAYS);
    check(crate, true, "ALWAYS");
    crate.setRelevancy(Relevancy.OWNER_ONLY);
    check(crate, false, "OWNER_ONLY");
    crate.setRelevancy(Relevancy.AS_OWNER);
    check(crate, false, two.annPlayer + " is not relevant");
    crate.setOwner(null);
    check(crate, false, "neither owner nor position");
    crate.setOwner(two.bobPlayer);
    check(crate, true, "The player owns it");
  }

  @Test
  void byDistance() {
    crate.setNetPosition(100, 0, 0);
    check(crate, false, "no view point");
    two.bobPlayer.setViewPoint(0, 0, 0);
    check(crate, true, "100.0 from the player's view point, within its cull distance of 150.0");
    crate.setNetPosition(160, 0, 0);
    check(crate, true, "in the margin beyond");
    crate.setNetPosition(200, 0, 0);
    check(crate, false, "200.0 from the player's view point, beyond");
  }

  @Test
  void byGroupAndRule() {
    crate.setGroup("red");
    check(crate, false, "not in its group, red");
    two.bobPlayer.joinGroup("red");
    check(crate, true, "is in its group, red");
    crate.setRelevancyRule(player -> false);
    check(crate, false, "rule refuses");
    crate.setRelevancyRule(player -> true);
    check(crate, true, "rule admits");
  }

  @Test
  void byItsLifetime() {
    Crate fresh = two.world.spawn(Crate.class);
    assertThat(two.server.explainRelevancy(fresh, two.bobPlayer)).contains("spawned in this tick");
    check(two.world.spawnLocal(Crate.class), false, "does not replicate");
    crate.destroy();
    check(crate, false, "destroyed");
  }

  @Test
  void byThePlayersState() {
    two.game.setStalled(two.bob, true);
    two.world.travel("next");
    Crate next = two.spawn(Crate.class, null);
    check(next, false, "not loaded the level");
    two.bobPlayer.kick();
    two.settle();

    assertThat(two.server.isRelevant(next, two.bobPlayer)).isFalse();
    assertThat(two.server.explainRelevancy(next, two.bobPlayer)).isEqualTo("The player has left.");
  }

  @Test
  void aClientsCopyIsRefused() {
    assertThatThrownBy(() -> two.server.isRelevant(two.atAnn(crate), two.bobPlayer))
        .hasMessageContaining("not in this server's world");
  }
}
