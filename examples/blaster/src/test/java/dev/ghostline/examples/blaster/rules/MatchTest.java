package dev.ghostline.examples.blaster.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.NetClient;
import dev.ghostline.examples.blaster.hosting.BlasterServer;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MatchTest {
  private final Range range = new Range(100);
  private final Range.Player ann = range.ann;
  private final Range.Player bob = range.bob;

  @AfterEach
  void close() {
    range.close();
  }

  @Test
  void anEliminationScoresAndTheVictimComesBack() {
    Fighter firstLife = bob.fighter();
    firstLife.vitals.absorb(120);

    ann.fire();
    range.run(1);
    assertThat(bob.seen).contains("Ann eliminated Bob");
    assertThat(bob.sees(ann).player().score()).isOne();
    assertThat(bob.own().player().defeats()).isOne();

    range.run(BlasterMode.RESPAWN_SECONDS);
    assertThat(firstLife.isDestroyed()).isTrue();
    assertThat(bob.own().vitals.health()).isEqualTo(Vitals.FULL);
  }

  @Test
  void nobodyMovesOrFiresInTheCoolDownAndThenItAllBeginsAgain() {
    ann.onServer().setScore(3);
    range.mode.advance();
    ann.wish =
        intent -> {
          intent.forward = 1;
          intent.fire = true;
        };
    range.run(1.5);

    assertThat(range.mode.tally.shots()).isZero();
    assertThat(ann.own().transform.position().distance(Range.LANE, 0, 4)).isLessThan(0.01f);

    range.game.runUntil(() -> range.mode.tally.shots() == 1);
    assertThat(ann.own().player().score()).isZero();
    assertThat(ann.client.world().actors(Weapon.class))
        .as("two in hand, and twelve on pads")
        .hasSize(14);
  }

  @Test
  void healthAndShieldRampUp() {
    ann.fighter().vitals.absorb(105);
    give(Pickup.Kind.HEALTH);
    give(Pickup.Kind.SHIELD);

    range.run(1);
    assertThat(bob.sees(ann).vitals.health()).isBetween(30, 50);
    assertThat(bob.sees(ann).vitals.shield()).isBetween(10, 30);
    range.run(4);
    assertThat(bob.sees(ann).vitals.health()).isEqualTo(80);
    assertThat(bob.sees(ann).vitals.shield()).isEqualTo(60);
  }

  @Test
  void aLateJoinerSeesWhatIsLeftOfABuffWhichEndsWithoutACorrection() {
    give(Pickup.Kind.SPEED);
    give(Pickup.Kind.JUMP);
    ann.wish = intent -> intent.forward = 1;
    range.run(1);
    assertThat(ann.own().movement.state().groundSpeed()).isGreaterThan(Walking.SPEED * 1.5f);
    int corrections = ann.own().corrections();
    ann.wish = intent -> intent.jump = true;
    range.game.runUntil(() -> ann.fighter().transform.position().y() > 2.5f, Duration.ofSeconds(2));

    Range.Player cat = range.join("Cat");
    range.run(1);
    assertThat(cat.sees(ann).buffs.speedLeft())
        .isBetween(4.0, 8.0)
        .isCloseTo(ann.fighter().buffs.speedLeft(), within(0.06));
    assertThat(cat.sees(ann).buffs.jumpLeft())
        .isCloseTo(ann.fighter().buffs.jumpLeft(), within(0.06));

    range.run(ann.fighter().buffs.speedLeft());
    ann.wish = intent -> intent.forward = -1;
    range.run(1);
    assertThat(ann.own().movement.state().groundSpeed()).isCloseTo(Walking.SPEED, within(0.05f));
    assertThat(ann.own().corrections()).isEqualTo(corrections);
  }

  @Test
  void aNameThatIsNoneIsRefusedWithTheRule() {
    NetClient client =
        range.game.connect(
            NetClient.builder(Rules.SCHEMA).login("Eve\nAnn wins"), range.game.network().open());

    range.game.runUntil(() -> client.disconnectReason() != null);

    assertThat(client.disconnectReason().message()).contains(BlasterServer.NAME_RULE);
  }

  private void give(Pickup.Kind kind) {
    Pickup.spawn(range.game.server().world(), kind, ann.fighter().transform.position());
  }
}
