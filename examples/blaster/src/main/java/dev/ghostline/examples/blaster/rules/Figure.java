package dev.ghostline.examples.blaster.rules;

import dev.ghostline.Role;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.examples.blaster.body.Gesture;
import dev.ghostline.examples.blaster.body.Part;
import dev.ghostline.examples.blaster.body.Poser;
import dev.ghostline.examples.blaster.body.Stance;
import dev.ghostline.gameplay.interpolation.InterpolatedFloat;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.rewind.Pose;
import org.joml.Vector3f;

/** What others need to pose a fighter. The server records the same pose that the clients draw. */
@NetClass
public class Figure extends FighterPart {
  @Replicated(condition = Condition.SKIP_OWNER)
  @Quantized(min = -1.45, max = 1.45, precision = 0.02)
  float pitch;

  @Replicated(condition = Condition.SKIP_OWNER)
  Gesture gesture = Gesture.RELOAD;

  @Replicated(condition = Condition.SKIP_OWNER)
  @Quantized(min = 0, max = 1, precision = 0.07)
  float reach;

  private final InterpolatedFloat shownPitch = InterpolatedFloat.linear();
  private final InterpolatedFloat shownReach = InterpolatedFloat.linear();
  private final Stance stance = new Stance();
  private final Poser poser = new Poser();
  private final Pose pose = new Pose(Part.SKELETON);
  private double posedAt = Double.NaN;

  /** Its boxes in the world, as this client shows them in this tick. */
  public Pose pose() {
    if (posedAt != world().serverTime()) {
      posedAt = world().serverTime();
      fill(pose);
    }
    return pose;
  }

  /** Where the last pose put the weapon, in the fighter's own space. */
  public Poser poser() {
    return poser;
  }

  /** Writes where a weapon in its hands ends in this tick, and returns {@code into}. */
  public Vector3f muzzle(WeaponKind weapon, Vector3f into) {
    NetTransform transform = fighter().transform;
    pose();
    weapon.muzzle(poser.grip(), poser.aim(), into);
    return into.rotate(transform.rotation()).add(transform.position());
  }

  /** Writes what its pose depends on in this tick, and returns {@code into}. */
  public Stance stance(Stance into) {
    NetTransform transform = fighter().transform;
    boolean interpolated = role() == Role.SIMULATED_PROXY;
    Weapon weapon = fighter().inventory.held();
    transform.rotation().transformInverse(transform.velocity(), into.velocity);
    into.time = ViewClock.of(world()).time();
    into.pitch = interpolated ? shownPitch.get() : pitch;
    into.reach = interpolated ? shownReach.get() : reach;
    into.gesture = gesture;
    into.foregrip =
        weapon == null || weapon.kind == WeaponKind.PISTOL ? 0.02f : Stance.LONG_FOREGRIP;
    return into;
  }

  void fill(Pose into) {
    poser.pose(stance(stance), into);
    into.transform(fighter().transform.position(), fighter().transform.rotation());
  }

  /** After each step, on the owner and the server. */
  void follow(float aimPitch) {
    Combat combat = fighter().combat;
    Gesture present = combat.gesture();
    pitch = fighter().movement.state().frozen() ? pitch : aimPitch;
    gesture = present == null ? gesture : present;
    // Out, hold, and back.
    reach = present == null ? 0 : Math.min(1, 3 - 6 * Math.abs(combat.progress() - 0.5f));
  }

  @Override
  protected void tick(float seconds) {
    if (role() == Role.SIMULATED_PROXY) {
      shownPitch.add(actor(), pitch);
      shownReach.add(actor(), reach);
    }
  }
}
