package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.graphics.Color;
import dev.ghostline.World;
import dev.ghostline.examples.blaster.body.Part;
import dev.ghostline.examples.blaster.body.Poser;
import dev.ghostline.examples.blaster.body.Stance;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.Pickup;
import dev.ghostline.examples.blaster.rules.Projectile;
import dev.ghostline.examples.blaster.rules.Weapon;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.rewind.Pose;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Draws a client's world. */
final class Scenery {
  private static final List<Part> OWN_ARMS =
      List.of(Part.LEFT_FOREARM, Part.LEFT_HAND, Part.RIGHT_FOREARM, Part.RIGHT_HAND);

  /** Where the camera has its own feet: so far ahead that the weapon does not fill the window. */
  private static final Vector3fc OWN_BODY = new Vector3f(0.12f, -1.76f, -0.3f);

  private static final Vector3fc DOWN = new Vector3f(0, -1, 0);

  private final Boxes boxes;
  private final Lens lens;
  private final Spectacle spectacle;
  private final WeaponModel weapons;
  private final Poser poser = new Poser();
  private final Stance stance = new Stance();
  private final Pose ownPose = new Pose(Part.SKELETON);
  private final Vector3f ownGrip = new Vector3f();
  private final Quaternionf ownAim = new Quaternionf();
  private final Vector3f at = new Vector3f();
  private final Vector3f other = new Vector3f();
  private final Vector3f heading = new Vector3f();
  private final Quaternionf turn = new Quaternionf();

  Scenery(Boxes boxes, Lens lens, Spectacle spectacle) {
    this.boxes = boxes;
    this.lens = lens;
    this.spectacle = spectacle;
    weapons = new WeaponModel(boxes);
  }

  void draw(World world, @Nullable Fighter self, boolean withRewound) {
    boxes.begin(lens);
    boxes.level(Level.of(world));
    float spin = (float) (world.serverTime() % (2 * Math.PI));
    for (NetTransform shown : ViewClock.of(world).shown()) {
      if (shown.actor() instanceof Projectile projectile && projectile.isFlying()) {
        drawProjectile(projectile);
      } else if (shown.actor() instanceof Fighter fighter
          && fighter != self
          && fighter.vitals.looksAlive()) {
        drawFighter(fighter, spin);
      }
    }
    for (Weapon weapon : world.actors(Weapon.class)) {
      Vector3fc place = weapon.place();
      if (place != null) {
        drawStand(place, Palette.WEAPON_ON_GROUND);
        weapons.draw(
            weapon.kind(),
            at.set(place).add(0, 0.6f, 0),
            turn.rotationY(spin),
            Palette.WEAPON_ON_GROUND);
      }
    }
    for (Pickup pickup : world.actors(Pickup.class)) {
      Color color = Palette.of(pickup.kind());
      drawStand(pickup.place(), color);
      boxes.draw(
          at.set(pickup.place()).add(0, 0.75f, 0),
          turn.rotationYXZ(2 * spin, 0.6f, 0.78f),
          0.36f,
          0.36f,
          0.36f,
          color,
          Boxes.Finish.LIT);
    }
    if (self != null) {
      poseOwnArms(self);
    }
    spectacle.draw(boxes);
    if (withRewound && spectacle.rewound != null) {
      for (Part part : Part.ALL) {
        boxes.part(
            spectacle.rewound,
            part,
            spectacle.rewoundWasHit ? Palette.HEALTH : Palette.DANGER,
            Boxes.Finish.OUTLINE);
      }
    }
    if (self != null && self.vitals.isAlive() && !lens.isScoped()) {
      drawOwnArms(self);
    }
  }

  private void drawStand(Vector3fc place, Color color) {
    boxes.draw(place, Boxes.UPRIGHT, 0.9f, 0.03f, 0.9f, color, Boxes.Finish.LIT);
  }

  private void drawFighter(Fighter fighter, float spin) {
    Vector3fc feet = fighter.transform.position();
    Quaternionfc facing = fighter.transform.rotation();
    Pose pose = fighter.figure.pose();
    for (Part part : Part.ALL) {
      boxes.part(pose, part, colorOf(part, fighter), Boxes.Finish.LIT);
    }
    pose.rotation(Part.HEAD.box(), turn);
    pose.center(Part.HEAD.box(), at).add(other.set(0, 0.03f, -0.12f).rotate(turn));
    boxes.draw(at, turn, 0.2f, 0.06f, 0.03f, Palette.STEEL, Boxes.Finish.LIT);

    Weapon held = fighter.inventory.held();
    if (held != null) {
      Poser hands = fighter.figure.poser();
      weapons.draw(
          held.kind(),
          hands.grip().rotate(facing, at).add(feet),
          facing.mul(hands.aim(), turn),
          Palette.WEAPON_HELD);
    }
    Weapon secondary = fighter.inventory.secondary();
    if (secondary != null) {
      pose.rotation(Part.BACKPACK.box(), turn);
      pose.center(Part.BACKPACK.box(), at).add(other.set(0, -0.1f, 0.12f).rotate(turn));
      weapons.draw(
          secondary.kind(), at, turn.rotateY(1.57f).rotateX(1.2f), Palette.WEAPON_SECONDARY);
    }

    at.set(feet).add(0, 0.1f, 0);
    at.y -= Level.of(fighter.world()).distance(at, DOWN, at.y);
    boxes.draw(at, facing, 0.6f, 0.02f, 0.5f, Palette.SHADOW, Boxes.Finish.GLOWING);
    if (fighter.buffs.speedLeft() > 0) {
      boxes.draw(
          at.set(feet).add(0, 0.3f, 0),
          turn.rotationY(4 * spin),
          0.8f,
          0.04f,
          0.8f,
          Palette.SPEED,
          Boxes.Finish.OUTLINE);
    }
    if (fighter.buffs.jumpLeft() > 0) {
      boxes.draw(
          at.set(feet).add(0, 0.5f, 0),
          turn.rotationY(-4 * spin),
          0.8f,
          0.04f,
          0.8f,
          Palette.JUMP,
          Boxes.Finish.OUTLINE);
    }
  }

  private static Color colorOf(Part part, Fighter fighter) {
    return switch (part) {
      case HEAD, NECK, LEFT_HAND, RIGHT_HAND -> Palette.SKIN;
      case PELVIS, BACKPACK, LEFT_CALF, RIGHT_CALF, LEFT_FOOT, RIGHT_FOOT -> Palette.SUIT;
      default -> Palette.of(fighter.player());
    };
  }

  private void drawProjectile(Projectile projectile) {
    Vector3fc nose = projectile.transform.position();
    heading.set(0, 0, -1).rotate(projectile.transform.rotation());
    switch (projectile.weapon()) {
      case ASSAULT_RIFLE -> boxes.beam(nose, at.set(nose).fma(-0.9f, heading), 0.03f, Palette.FIRE);
      case ROCKET_LAUNCHER -> {
        boxes.beam(nose, at.set(nose).fma(-0.45f, heading), 0.13f, Palette.STEEL);
        boxes.beam(at, other.set(at).fma(-0.5f, heading), 0.09f, Palette.BLAST);
        spectacle.smoke(other);
      }
      default ->
          boxes.draw(nose, Boxes.UPRIGHT, 0.14f, 0.14f, 0.14f, Palette.DANGER, Boxes.Finish.LIT);
    }
  }

  /** The same pose that the others see, but level, and carried along by the camera. */
  private void poseOwnArms(Fighter self) {
    self.figure.stance(stance).pitch = spectacle.kick();
    stance.velocity.mul(0.2f);
    poser.pose(stance, ownPose);
    other.set(OWN_BODY).rotate(lens.rotation).add(lens.eye);
    ownPose.transform(other, lens.rotation);
    poser.grip().rotate(lens.rotation, ownGrip).add(other);
    lens.rotation.mul(poser.aim(), ownAim);
    Weapon held = self.inventory.held();
    if (held != null) {
      held.kind().muzzle(ownGrip, ownAim, spectacle.ownMuzzle);
    }
  }

  private void drawOwnArms(Fighter self) {
    boxes.toFront();
    for (Part part : OWN_ARMS) {
      boxes.part(ownPose, part, colorOf(part, self), Boxes.Finish.LIT);
    }
    Weapon held = self.inventory.held();
    if (held != null) {
      weapons.draw(held.kind(), ownGrip, ownAim, Palette.WEAPON_HELD);
    }
    if (spectacle.showsOwnFlash()) {
      boxes.draw(
          spectacle.ownMuzzle,
          turn.set(ownAim).rotateZ(0.78f),
          0.08f,
          0.08f,
          0.06f,
          Palette.FIRE,
          Boxes.Finish.GLOWING);
    }
  }
}
