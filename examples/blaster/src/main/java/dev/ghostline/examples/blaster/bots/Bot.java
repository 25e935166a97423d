package dev.ghostline.examples.blaster.bots;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetClient;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.examples.blaster.rules.Controls;
import dev.ghostline.examples.blaster.rules.Effects;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.Intent;
import dev.ghostline.examples.blaster.rules.Pickup;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.examples.blaster.rules.Weapon;
import dev.ghostline.examples.blaster.rules.WeaponKind;
import java.util.SplittableRandom;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Fetches a weapon, then strafes and shoots at the nearest fighter that it can see. */
public final class Bot implements Controls {
  private static final int STEPS_PER_THOUGHT = 20;
  private static final float TURN_PER_STEP = 0.12f;
  private static final float SIGHT = 32;

  private final SplittableRandom random;
  private final Vector3f eye = new Vector3f();
  private final Vector3f goal = new Vector3f();
  private final Vector3f point = new Vector3f();
  private final Vector3f scratch = new Vector3f();
  private @Nullable Fighter enemy;
  private boolean onErrand;
  private int stepsToThought;
  private int detourThoughts;
  private float circling = 1;
  private float yawError;
  private float pitchError;

  /** One whose choices follow from a seed. */
  public Bot(long seed) {
    random = new SplittableRandom(seed);
  }

  /** The client of a bot with a number, from 1. */
  public static NetClient.Builder configure(NetClient.Builder client, int number, long seed) {
    return client
        .login("Bot " + number)
        .service(Controls.class, new Bot(seed * Rules.MOST_PLAYERS + number))
        .service(Effects.class, Effects.NONE);
  }

  @Override
  public void read(Fighter self, Intent intent) {
    self.eye(eye);
    intent.jump = intent.swap = intent.pickUp = intent.reload = intent.throwGrenade = false;
    if (--stepsToThought <= 0) {
      stepsToThought = STEPS_PER_THOUGHT + random.nextInt(STEPS_PER_THOUGHT);
      think(self, intent);
    }
    Weapon weapon = self.inventory.held();
    if (enemy != null && weapon != null && !enemy.isDestroyed() && enemy.canFight()) {
      attack(enemy, weapon.kind(), intent);
    } else {
      enemy = null;
      intent.fire = intent.aim = false;
      turnToward(point.set(goal.x, eye.y, goal.z), 0, 0, intent);
    }
    walk(intent);
    if (onErrand && eye.distance(goal) < 2.2f && wantsWeapon(self)) {
      Weapon found = self.inventory.withinReach();
      intent.pickUp = found != null && isWorthTaking(found);
    }
  }

  private void think(Fighter self, Intent intent) {
    enemy = nearestEnemy(self);
    circling = random.nextInt(3) == 0 ? -circling : circling;
    yawError = (float) random.nextGaussian() * 0.025f;
    pitchError = (float) random.nextGaussian() * 0.025f;
    boolean stuck = self.transform.velocity().length() < 1.5f && eye.distance(goal) > 2.2f;
    intent.jump = stuck || random.nextInt(14) == 0;
    intent.swap = worth(self, self.inventory.secondary()) > worth(self, self.inventory.held());
    intent.reload = enemy == null;
    intent.throwGrenade =
        enemy != null && eye.distance(enemy.transform.position()) < 14 && random.nextInt(10) == 0;
    if (stuck && random.nextBoolean()) {
      detourThoughts = 2;
      wander(self);
    } else if (--detourThoughts < 0) {
      chooseGoal(self);
    }
  }

  private @Nullable Fighter nearestEnemy(Fighter self) {
    Fighter nearest = null;
    float least = SIGHT;
    for (Fighter other : self.world().actors(Fighter.class)) {
      float distance = other.eye(point).distance(eye);
      if (other != self
          && distance < least
          && other.canFight()
          && Level.of(self.world()).isClear(eye, point, scratch)) {
        least = distance;
        nearest = other;
      }
    }
    return nearest;
  }

  private void chooseGoal(Fighter self) {
    Vector3fc nearest = null;
    if (wantsWeapon(self)) {
      for (Weapon weapon : self.world().actors(Weapon.class)) {
        nearest = isWorthTaking(weapon) ? nearer(nearest, weapon.place()) : nearest;
      }
    } else if (enemy == null) {
      for (Pickup pickup : self.world().actors(Pickup.class)) {
        nearest = nearer(nearest, pickup.place());
      }
    }
    onErrand = nearest != null;
    if (nearest != null) {
      goal.set(nearest);
    } else if (eye.distance(goal) < 3) {
      wander(self);
    }
  }

  /** It does not climb. */
  private @Nullable Vector3fc nearer(@Nullable Vector3fc best, @Nullable Vector3fc place) {
    boolean reachable = place != null && place.y() < eye.y;
    return reachable && (best == null || eye.distance(requireNonNull(place)) < eye.distance(best))
        ? place
        : best;
  }

  private void wander(Fighter self) {
    float reach = Level.of(self.world()).halfWidth() - 2;
    goal.set(random.nextFloat(-reach, reach), 0, random.nextFloat(-reach, reach));
    onErrand = true;
  }

  private static boolean wantsWeapon(Fighter self) {
    return Math.max(worth(self, self.inventory.held()), worth(self, self.inventory.secondary()))
        < 2;
  }

  private static boolean isWorthTaking(Weapon weapon) {
    return weapon.kind() != WeaponKind.PISTOL;
  }

  private static int worth(Fighter self, @Nullable Weapon weapon) {
    if (weapon == null || weapon.magazine.get() + self.carried(weapon.kind()).get() == 0) {
      return 0;
    }
    return isWorthTaking(weapon) ? 2 : 1;
  }

  private void attack(Fighter target, WeaponKind weapon, Intent intent) {
    point.set(target.transform.position()).add(0, 1.2f, 0);
    float distance = point.distance(eye);
    WeaponKind.Ballistics ballistics = weapon.ballistics;
    if (ballistics != null) {
      float seconds = distance / ballistics.speed();
      Vector3fc velocity = target.transform.velocity();
      float drop = ballistics.bounces() ? 0 : ballistics.gravity() * seconds * seconds / 2;
      float toFeet = ballistics.blastRadius() > 0 ? 1 : 0;
      point.add(velocity.x() * seconds, drop - toFeet, velocity.z() * seconds);
    }
    boolean onTarget = turnToward(point, yawError, pitchError, intent) < 0.05f;
    boolean inRange = distance * weapon.trigger.scatter() < 0.7f;
    intent.fire = onTarget && inRange && (weapon.trigger.automatic() || random.nextInt(8) == 0);
    intent.aim = !onErrand && distance > 14;
    if (!onErrand) {
      // Around the enemy, and nearer or further as suits the weapon.
      float approach = distance > (weapon == WeaponKind.SHOTGUN ? 5 : 12) ? 1 : -0.5f;
      scratch.set(circling, 0, -approach).rotateY(intent.yaw);
      goal.set(eye).fma(4, scratch);
    }
  }

  /** Returns how far it had to turn, in radians. */
  private float turnToward(Vector3fc target, float yawOff, float pitchOff, Intent intent) {
    target.sub(eye, scratch);
    float yaw = Intent.wrap((float) Math.atan2(-scratch.x, -scratch.z) + yawOff - intent.yaw);
    float pitch =
        (float) Math.atan2(scratch.y, Math.hypot(scratch.x, scratch.z)) + pitchOff - intent.pitch;
    intent.yaw += limitTurn(yaw);
    intent.pitch += limitTurn(pitch);
    return Math.abs(yaw) + Math.abs(pitch);
  }

  private static float limitTurn(float radians) {
    return Math.max(-TURN_PER_STEP, Math.min(TURN_PER_STEP, radians));
  }

  private void walk(Intent intent) {
    scratch.set(goal.x - eye.x, 0, goal.z - eye.z).rotateY(-intent.yaw);
    float length = Math.max(1, scratch.length());
    intent.strafe = scratch.x / length;
    intent.forward = -scratch.z / length;
  }
}
