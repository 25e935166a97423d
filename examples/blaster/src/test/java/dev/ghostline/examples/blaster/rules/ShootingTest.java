package dev.ghostline.examples.blaster.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.examples.blaster.body.Part;
import dev.ghostline.net.DisconnectReason;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShootingTest {
  @Test
  void theShooterSeesAShotAtOnceAndEveryoneSeesItOnce() {
    try (Range range = new Range(150)) {
      range.ann.fire();

      assertThat(range.ann.count("fired")).isOne();
      assertThat(range.ann.own().inventory.held().magazine.get()).isEqualTo(11);
      assertThat(range.ann.fighter().inventory.held().magazine.get()).isEqualTo(12);
      range.run(1);
      assertThat(range.ann.seen).containsExactly("fired", "hit");
      assertThat(range.bob.seen).containsExactly("fired");
      assertThat(range.ann.own().inventory.held().magazine.get()).isEqualTo(11);
      assertThat(Range.damageTo(range.bob)).isEqualTo(WeaponKind.PISTOL.damage.body());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SNIPER, 150, true",
    "SHOTGUN, 150, true",
    "ASSAULT_RIFLE, 150, true",
    "SNIPER, 400, false",
    "SHOTGUN, 400, false",
    "ASSAULT_RIFLE, 400, false"
  })
  void aShotAtARunnerAsTheyAreDrawnHitsOnlyWithRewind(WeaponKind weapon, int ping, boolean hits) {
    try (Range range = new Range(ping)) {
      range.ann.arm(weapon);
      range.ann.moveTo(21, 0);
      range.bob.moveTo(18.5f, 4);
      range.ann.tracked = range.bob;
      range.run(0.6);
      range.bob.wish = intent -> intent.forward = 1;
      range.game.runUntil(() -> range.ann.sees(range.bob).transform.position().z() < 0.2f);

      range.ann.fire();
      range.run(1);

      Claims claims = range.ann.own().player().claims;
      assertThat(range.ann.own().player().hasHighPing()).isEqualTo(!hits);
      assertThat(Range.damageTo(range.bob) > 0).isEqualTo(hits);
      assertThat(claims.confirmed()).isEqualTo(hits ? 1 : 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"100, false", "400, true"})
  void eachClientHasOneRocketAndOneBlast(int ping, boolean replicated) {
    try (Range range = new Range(ping)) {
      range.ann.arm(WeaponKind.ROCKET_LAUNCHER);
      range.bob.moveTo(Range.LANE, -20);
      range.ann.pitch = -0.02f;
      List<Projectile> rockets = new ArrayList<>();
      range
          .game
          .clients()
          .forEach(client -> client.world().onSpawn(Projectile.class, rockets::add));

      range.ann.fire();
      range.run(2);

      assertThat(rockets)
          .hasSize(2)
          .allMatch(rocket -> rocket.hasAuthority() != replicated)
          .allMatch(Projectile::isDestroyed);
      assertThat(range.ann.count("exploded")).isOne();
      assertThat(range.bob.count("exploded")).isOne();
      assertThat(Range.damageTo(range.bob)).isEqualTo(WeaponKind.ROCKET_LAUNCHER.damage.body());
    }
  }

  @Test
  void aRocketFliesOnAfterItsShooterHasLeft() {
    try (Range range = new Range(50)) {
      range.ann.arm(WeaponKind.ROCKET_LAUNCHER);
      range.bob.moveTo(Range.LANE, -20);
      range.bob.fighter().vitals.absorb(100);
      range.ann.pitch = -0.02f;
      range.ann.fire();
      range.game.runUntil(() -> range.mode.tally.shots() == 1);

      range.ann.client.close();
      range.run(1.5);

      assertThat(range.bob.seen).containsExactly("fired", "exploded", "nobody eliminated Bob");
      assertThat(range.game.server().world().actors(Weapon.class))
          .as("her launcher lies where she stood")
          .anyMatch(
              weapon -> weapon.place() != null && weapon.place().distance(Range.LANE, 0, 4) < 0.1f);
    }
  }

  @Test
  void aRunnerIsHurtByTheirOwnRocketWhereTheyAreAndNotWhereTheyWere() {
    try (Range range = new Range(150)) {
      range.ann.arm(WeaponKind.ROCKET_LAUNCHER);
      range.bob.moveTo(Range.LANE, -20);
      range.ann.wish = intent -> intent.forward = 1;
      range.run(0.7);
      // She aims at the ground 3 m ahead, and has run on when the rocket lands.
      range.ann.pitch = -0.5f;
      range.ann.wish =
          intent -> {
            intent.forward = 1;
            intent.fire = true;
          };
      range.run(0.6);

      assertThat(range.ann.count("exploded")).isOne();
      assertThat(Range.damageTo(range.ann)).isBetween(15, 45);
    }
  }

  @Test
  void aRocketThatHitsNothingEndsInTheSky() {
    try (Range range = new Range(50)) {
      range.ann.arm(WeaponKind.ROCKET_LAUNCHER);
      range.ann.pitch = Intent.MOST_PITCH;
      range.ann.fire();
      range.run(3.5);

      assertThat(range.bob.count("exploded")).isOne();
      assertThat(range.game.server().world().actors(Warhead.class)).isEmpty();
    }
  }

  @Test
  void aThrownGrenadeBouncesAndHurtsLessWithDistanceWhenItsFuseEnds() {
    try (Range range = new Range(50)) {
      range.bob.moveTo(Range.LANE, 5.5f);
      range.ann.pitch = -Intent.MOST_PITCH;

      range.ann.tap(intent -> intent.throwGrenade = true);
      assertThat(range.ann.own().carried(WeaponKind.HAND_GRENADE).get()).isOne();
      range.run(1.8);
      assertThat(range.bob.seen).contains("bounced").doesNotContain("exploded");
      range.run(0.7);

      assertThat(Range.damageTo(range.bob)).isPositive().isLessThan(Range.damageTo(range.ann));
      assertThat(range.ann.fighter().carried(WeaponKind.HAND_GRENADE).get()).isOne();
    }
  }

  @Test
  void allOfAShotgunsPelletsInOneTargetAreOneHit() {
    try (Range range = new Range(50)) {
      range.ann.arm(WeaponKind.SHOTGUN);
      range.bob.moveTo(Range.LANE, 2);
      range.ann.tracked = range.bob;
      range.run(0.5);

      range.ann.fire();
      range.run(0.5);

      assertThat(Range.damageTo(range.bob)).isGreaterThan(5 * WeaponKind.SHOTGUN.damage.body());
      assertThat(range.ann.count("hit")).isOne();
    }
  }

  @Test
  void aTamperedFireDelayDisconnects() {
    try (Range range = new Range(50)) {
      range.ann.own().inventory.held().fireDelay = 1;

      range.ann.fire();
      range.run(2);

      assertThat(range.ann.client.disconnectReason().kind())
          .isEqualTo(DisconnectReason.Kind.VALIDATION_FAILED);
      assertThat(Range.damageTo(range.bob)).isZero();
    }
  }

  @Test
  void anEarlyShotIsIgnoredAndItsRoundComesBack() {
    try (Range range = new Range(50)) {
      range.ann.fire();
      range.run(0.05);
      range.ann.own().combat.cooldown = 0;

      range.ann.fire();
      assertThat(range.ann.own().inventory.held().magazine.get()).isEqualTo(10);
      range.run(0.5);

      assertThat(range.ann.client.isConnected()).isTrue();
      assertThat(range.mode.tally.shots()).isOne();
      assertThat(range.ann.own().inventory.held().magazine.get()).isEqualTo(11);
    }
  }

  @Test
  void aShooterWhoAsksIsSentTheBoxesThatTheySaw() {
    try (Range range = new Range(150)) {
      range.ann.own().player().serverWatchRewind(true);
      range.bob.wish = intent -> intent.forward = 1;
      range.ann.tracked = range.bob;
      range.run(1);

      range.ann.fire();
      Vector3f drawn =
          range.ann.sees(range.bob).figure.pose().center(Part.HEAD.box(), new Vector3f());
      range.game.runUntil(() -> range.ann.rewound != null);

      assertThat(range.ann.rewound.center(Part.HEAD.box(), new Vector3f()).distance(drawn))
          .isLessThan(0.02f);
    }
  }
}
