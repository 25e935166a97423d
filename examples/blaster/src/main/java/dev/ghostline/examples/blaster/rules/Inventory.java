package dev.ghostline.examples.blaster.rules;

import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import org.jspecify.annotations.Nullable;

/** Two slots for weapons. The server fills them, and the owner chooses which one is in hand. */
@NetClass
public class Inventory extends FighterPart {
  private static final float REACH = 1.8f;

  @Replicated @Nullable Weapon first;
  @Replicated @Nullable Weapon second;

  @Replicated(condition = Condition.SKIP_OWNER)
  boolean secondSlot;

  /** The weapon in hand. */
  public @Nullable Weapon held() {
    return secondSlot ? second : first;
  }

  /** The weapon on the back. */
  public @Nullable Weapon secondary() {
    return secondSlot ? first : second;
  }

  /** The nearest weapon on the ground that it can pick up. */
  public @Nullable Weapon withinReach() {
    Weapon nearest = null;
    float least = REACH;
    for (Weapon weapon : world().actors(Weapon.class)) {
      float distance =
          weapon.place == null ? REACH : weapon.place.distance(fighter().transform.position());
      if (distance < least) {
        least = distance;
        nearest = weapon;
      }
    }
    return nearest;
  }

  /** Into an empty slot, or else in exchange for the weapon in hand. */
  void take(Weapon weapon) {
    boolean slot = (held() != null && secondary() == null) ? !secondSlot : secondSlot;
    replace(slot, weapon);
    weapon.giveTo(fighter());
  }

  void dropHeld() {
    replace(secondSlot, null);
  }

  /** Everyone starts with a pistol, so those would only litter the arena. */
  void dropAll() {
    for (Weapon weapon : new Weapon[] {first, second}) {
      if (weapon != null && weapon.kind == WeaponKind.PISTOL) {
        weapon.destroy();
      }
    }
    replace(false, null);
    replace(true, null);
  }

  private void replace(boolean inSecond, @Nullable Weapon weapon) {
    Weapon old = inSecond ? second : first;
    if (old != null && !old.isDestroyed()) {
      old.dropAt(fighter().transform.position());
    }
    if (inSecond) {
      second = weapon;
    } else {
      first = weapon;
    }
  }
}
