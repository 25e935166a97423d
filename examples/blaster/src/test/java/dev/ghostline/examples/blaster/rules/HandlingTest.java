package dev.ghostline.examples.blaster.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.NetClient;
import dev.ghostline.examples.blaster.body.Gesture;
import dev.ghostline.examples.blaster.body.Stance;
import dev.ghostline.examples.blaster.hosting.Audit;
import java.util.function.Consumer;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HandlingTest {
  private final Range range = new Range(100);
  private final Range.Player ann = range.ann;

  @AfterEach
  void everyClientAgreesWithTheServer() {
    range.run(0.5);
    for (NetClient client : range.game.clients()) {
      assertThat(Audit.differences(range.game.server().world(), client.world())).isEmpty();
    }
    range.close();
  }

  @Test
  void aMagazineIsReloadedFromWhatIsCarriedAndCannotFireMeanwhile() {
    ann.fighter().inventory.held().magazine.set(2);
    ann.fighter().carried(WeaponKind.PISTOL).set(7);
    range.run(0.3);

    ann.tap(intent -> intent.reload = true);
    ann.fire();
    range.run(1.3);

    assertThat(ann.seen).isEmpty();
    assertThat(ann.fighter().inventory.held().magazine.get()).isEqualTo(9);
    assertThat(ann.fighter().carried(WeaponKind.PISTOL).get()).isZero();
  }

  @Test
  void firingInterruptsAShotgunsReloadAndKeepsTheShellsSoFar() {
    ann.arm(WeaponKind.SHOTGUN);
    ann.fighter().inventory.held().magazine.set(1);
    range.run(0.3);
    ann.tap(intent -> intent.reload = true);
    range.game.runUntil(() -> ann.own().inventory.held().magazine.get() == 3);
    range.run(0.2);

    ann.fire();
    range.run(2);

    assertThat(ann.fighter().inventory.held().magazine.get()).isEqualTo(2);
    assertThat(ann.fighter().carried(WeaponKind.SHOTGUN).get()).isEqualTo(10);
  }

  @Test
  void aWeaponIsPickedUpSwappedAndDroppedWithItsRounds() {
    Weapon smg =
        Weapon.spawn(range.game.server().world(), WeaponKind.SMG, new Vector3f(Range.LANE, 0, 3));
    range.run(0.3);
    ann.pitch = 1;

    press(intent -> intent.pickUp = true);
    assertThat(ann.fighter().inventory.secondary()).isSameAs(smg);
    press(intent -> intent.swap = true);
    assertThat(range.bob.sees(ann).inventory.held().kind()).isEqualTo(WeaponKind.SMG);
    press(intent -> intent.fire = true);
    press(intent -> intent.drop = true);
    assertThat(ann.fighter().inventory.held().kind()).isEqualTo(WeaponKind.PISTOL);

    range.bob.moveTo(Range.LANE, 3);
    range.run(0.3);
    range.bob.tap(intent -> intent.pickUp = true);
    range.run(0.5);
    assertThat(range.bob.own().inventory.secondary().magazine.get()).isEqualTo(29);
  }

  @Test
  void theSpreadGrowsWithSpeedJumpingAndFiringAndShrinksWhenAiming() {
    float still = ann.own().combat.spread();

    assertThat(spreadWhile(intent -> intent.aim = true)).isLessThan(still * 0.6f);
    assertThat(spreadWhile(intent -> intent.forward = 1)).isGreaterThan(still * 1.3f);
    assertThat(spreadWhile(intent -> intent.jump = true)).isGreaterThan(still * 2);
    assertThat(spreadWhile(intent -> intent.fire = true)).isGreaterThan(still * 1.1f);
  }

  @Test
  void othersSeeTheAimAndTheHandThatLeavesTheWeapon() {
    ann.pitch = 0.7f;
    range.run(0.5);
    Figure seen = range.bob.sees(ann).figure;
    assertThat(seen.stance(new Stance()).pitch).isCloseTo(0.7f, within(0.02f));

    ann.tap(intent -> intent.throwGrenade = true);
    range.game.runUntil(() -> seen.stance(new Stance()).reach > 0.9f);
    assertThat(seen.stance(new Stance()).gesture).isEqualTo(Gesture.THROW);
    range.game.runUntil(() -> seen.stance(new Stance()).reach == 0);
  }

  @Test
  void theAuditNoticesAClientThatDiffers() {
    Vitals copy = ann.sees(range.bob).vitals;
    copy.health = 7;

    assertThat(Audit.differences(range.game.server().world(), ann.client.world()))
        .containsExactly("Ann sees 7 for player 2's health, not 100");
    copy.health = Vitals.FULL;
  }

  private void press(Consumer<Intent> key) {
    ann.tap(key);
    range.run(1);
  }

  private float spreadWhile(Consumer<Intent> wish) {
    ann.wish = wish;
    range.run(0.2);
    float spread = ann.own().combat.spread();
    ann.wish = intent -> {};
    range.run(1);
    return spread;
  }
}
