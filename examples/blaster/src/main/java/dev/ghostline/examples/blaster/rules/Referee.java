package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.World;
import dev.ghostline.examples.blaster.body.Part;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Pose;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Volley;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Decides on the server what each shot hits, as its shooter saw the others, and what that costs.
 */
final class Referee {
  private final World world;
  private final Hit hit = new Hit();
  private final Volley volley = new Volley();
  private final Pose past = new Pose(Part.SKELETON);
  private final Vector3f chest = new Vector3f();
  private final Vector3f scratch = new Vector3f();
  private @Nullable BlasterMode mode;
  private @Nullable Rewind rewind;

  private Referee(World world) {
    this.world = world;
  }

  static Referee of(World world) {
    return world.subsystem(Referee.class, Referee::new);
  }

  /** Starts to watch the level that the world is in. */
  void enterLevel(BlasterMode match) {
    mode = match;
    rewind = world.spawnLocal(Rewind.class);
    rewind.setWalls(Level.of(world));
    rewind.onHighPing(
        (controller, high) -> {
          BlasterPlayer player = match.playerOf(controller);
          if (player != null) {
            player.highPing = high;
          }
        });
  }

  Rewind rewind() {
    return requireNonNull(rewind);
  }

  void judge(Fighter shooter, Shot shot, double viewTime) {
    double time = rewind().shotTime(shooter, viewTime);
    Attack attack =
        new Attack(requireNonNull(shooter.player), shooter, shot, time, world.serverTime() - time);
    boolean rewound = !attack.player().highPing;
    mode().tally.countShot();
    shooter.combat.multicastShot(shot, rewound, (float) attack.lag());
    if (shot.weapon().ballistics != null) {
      world.spawnLocal(Warhead.class, null, warhead -> warhead.launch(attack, rewound));
    } else if (shot.weapon().trigger.pellets() > 1) {
      scatter(attack);
    } else {
      trace(attack);
    }
  }

  private void trace(Attack attack) {
    Shot shot = attack.shot();
    rewind()
        .ray(attack.fighter(), attack.time(), shot.origin(), shot.directions()[0], Shot.RANGE, hit);
    Fighter struck = (Fighter) hit.target();
    showRewound(attack, attack.time(), struck);
    if (struck != null) {
      strike(attack, struck, hit.isHead() ? 0 : 1, hit.isHead() ? 1 : 0);
    }
  }

  private void scatter(Attack attack) {
    Shot shot = attack.shot();
    boolean any =
        rewind()
            .volley(
                attack.fighter(),
                attack.time(),
                shot.origin(),
                shot.directions(),
                Shot.RANGE,
                volley);
    showRewound(attack, attack.time(), any ? (Fighter) volley.target(0) : null);
    for (int i = 0; i < volley.size(); i++) {
      strike(attack, (Fighter) volley.target(i), volley.bodyPellets(i), volley.headPellets(i));
    }
  }

  /** One damage call for all of a shot's bullets in one target. */
  void strike(Attack attack, Fighter target, int inBody, int inHead) {
    WeaponKind.Damage damage = attack.shot().weapon().damage;
    hurt(attack, target, inBody * damage.body() + inHead * damage.head(), inHead > 0);
  }

  /**
   * Hurts all whom a blast could see at its time, the shooter too, and less with distance.
   *
   * @param struck who was hit by the projectile itself, and takes it all
   */
  void blast(Attack attack, Vector3f point, double time, @Nullable Fighter struck) {
    WeaponKind weapon = attack.shot().weapon();
    float radius = requireNonNull(weapon.ballistics).blastRadius();
    BlasterPlayer shooter = attack.player().isDestroyed() ? null : attack.player();
    for (BlasterPlayer player : mode().players()) {
      Fighter target = player.fighter();
      // The shooter saw the others in the past, but never themselves.
      if (target != null && recall(target, player == shooter ? world.serverTime() : time)) {
        past.center(Part.CHEST.box(), chest);
        float share = target == struck ? 1 : 1 - chest.distance(point) / radius;
        if (target == struck || (share > 0 && Level.of(world).isClear(point, chest, scratch))) {
          hurt(attack, target, (int) Math.ceil(share * weapon.damage.body()), false);
        }
      }
    }
  }

  private void hurt(Attack attack, Fighter target, int damage, boolean head) {
    if (!target.canFight()) {
      return;
    }
    target.vitals.absorb(damage);
    BlasterPlayer attacker = attack.player().isDestroyed() ? null : attack.player();
    if (attacker != null && attacker != target.player) {
      attacker.clientHitConfirmed(attack.shot().serial(), head);
    }
    if (!target.vitals.isAlive()) {
      mode().eliminate(target, attacker, attack);
    }
  }

  /** Sends a shooter who has asked for them the boxes of whom they hit, or aimed nearest to. */
  void showRewound(Attack attack, double time, @Nullable Fighter struck) {
    if (!attack.player().watchesRewind || attack.player().isDestroyed()) {
      return;
    }
    Fighter target = struck != null ? struck : nearestToAim(attack, time);
    if (target != null && recall(target, time)) {
      attack.player().showRewound(past, struck != null);
    }
  }

  private @Nullable Fighter nearestToAim(Attack attack, double time) {
    Vector3f aim = attack.shot().directions()[0];
    Fighter nearest = null;
    float best = 0;
    for (BlasterPlayer player : mode().players()) {
      Fighter target = player.fighter();
      if (target != null && player != attack.player() && recall(target, time)) {
        float closeness =
            past.center(Part.CHEST.box(), chest).sub(attack.shot().origin()).angleCos(aim);
        if (closeness > best) {
          best = closeness;
          nearest = target;
        }
      }
    }
    return nearest;
  }

  /** Puts a fighter's boxes of that time into {@link #past}, if they are known. */
  private boolean recall(Fighter fighter, double time) {
    return requireNonNull(fighter.hitBoxes).poseAt(time, past);
  }

  private BlasterMode mode() {
    return requireNonNull(mode);
  }
}
