package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.RpcContext;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.examples.blaster.body.Gesture;
import dev.ghostline.gameplay.prediction.PredictedInt;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Firing, reloading, throwing and swapping. The owner and the server run the same inputs through it
 * and count time in steps, so they agree on what is allowed however unevenly packets arrive.
 */
@NetClass
public abstract class Combat extends FighterPart {
  private static final int SWAP_STEPS = 24;
  private static final int THROW_STEPS = WeaponKind.HAND_GRENADE.trigger.delay();

  /** Steps until the next shot. */
  int cooldown;

  private @Nullable Gesture gesture;
  private int gestureSteps = 1;
  private int stepsLeft;
  private int grenadeSerial;
  private boolean aiming;
  private float recoil;
  private float spread = 1;

  /** What the hands are busy with, if anything. Only the owner and the server know. */
  public @Nullable Gesture gesture() {
    return gesture;
  }

  /** How much of that gesture is done, from 0 to 1. */
  public float progress() {
    return 1 - (float) stepsLeft / gestureSteps;
  }

  /** Whether it looks down the sight. */
  public boolean isAiming() {
    return aiming;
  }

  /** What the weapon's scatter is multiplied by: more with speed, in the air and after a shot. */
  public float spread() {
    return spread;
  }

  boolean canBeInterrupted() {
    return gesture == null || gesture == Gesture.RELOAD;
  }

  boolean isReloadDue() {
    return gesture == Gesture.RELOAD && stepsLeft == 0;
  }

  boolean canFire(Weapon weapon) {
    boolean free =
        gesture == null
            || isReloadDue()
            || (gesture == Gesture.RELOAD && weapon.kind.loadsByShell());
    return free && cooldown == 0 && weapon.magazine.get() > 0;
  }

  int roundsToLoad(Weapon weapon) {
    int room = weapon.kind.magazine.size() - weapon.magazine.get();
    int rounds = Math.min(room, fighter().carried(weapon.kind).get());
    return weapon.kind.loadsByShell() ? Math.min(1, rounds) : rounds;
  }

  /** Runs once for each input, on the owner and then on the server. */
  void step(Input input, double viewTime) {
    Inventory inventory = fighter().inventory;
    if (input.secondSlot() != inventory.secondSlot) {
      inventory.secondSlot = input.secondSlot();
      begin(Gesture.SWAP, SWAP_STEPS);
    }
    switch (input.order().action()) {
      case NONE -> {}
      case FIRE -> fire(input, viewTime);
      case BEGIN_RELOAD -> beginReload();
      case FINISH_RELOAD -> finishReload(input.order());
      case THROW -> beginThrow(input.order());
      case PICK_UP, DROP -> exchange(input.order().action());
    }
    if (gesture == Gesture.THROW && stepsLeft == THROW_STEPS / 2 && fighter().canFight()) {
      shoot(WeaponKind.HAND_GRENADE, grenadeSerial, input, viewTime);
    }
    passTime(input);
    fighter().figure.follow(input.pitch());
  }

  private void fire(Input input, double viewTime) {
    Order order = input.order();
    Weapon weapon = weaponOf(order);
    if (weapon == null) {
      return;
    }
    if (hasAuthority()) {
      boolean allowed = fighter().canFight() && canFire(weapon);
      weapon.magazine.answer(order.magazineRequest(), allowed ? -1 : 0);
      if (!allowed) {
        return;
      }
    }
    gesture = null;
    cooldown = order.fireDelay();
    shoot(weapon.kind, order.serial(), input, viewTime);
    recoil = Math.min(1.5f, recoil + 0.5f);
  }

  private void shoot(WeaponKind kind, int serial, Input input, double viewTime) {
    Motion motion = fighter().movement.state();
    Vector3f eye = new Vector3f(motion.x(), motion.y() + Fighter.EYE_HEIGHT, motion.z());
    Shot shot = new Shot(kind, serial, eye, input.yaw(), input.pitch(), spread);
    if (hasAuthority()) {
      Referee.of(world()).judge(fighter(), shot, viewTime);
    } else {
      BlasterPlayer player = requireNonNull(fighter().player);
      shot.show(fighter(), !player.hasHighPing(), Double.NaN);
    }
  }

  /** The shooter has seen it already. */
  @NetMulticast(reliable = false, skipOwner = true)
  abstract void multicastShot(
      Shot shot, boolean rewound, @Quantized(min = 0, max = 0.5, precision = 0.035) float age);

  void multicastShot_Implementation(Shot shot, boolean rewound, float age, RpcContext call) {
    if (world().isClient()) {
      double time = call.serverTime();
      fighter().transform.at(time, () -> shot.show(fighter(), rewound, time - age));
    }
  }

  private void beginReload() {
    Weapon weapon = fighter().inventory.held();
    if (weapon != null && canBeInterrupted() && fighter().canFight()) {
      begin(Gesture.RELOAD, weapon.kind.magazine.reloadSteps());
    }
  }

  private void finishReload(Order order) {
    Weapon weapon = weaponOf(order);
    boolean due = isReloadDue();
    if (hasAuthority()) {
      int rounds = weapon != null && due && fighter().canFight() ? roundsToLoad(weapon) : 0;
      fighter().carried(order.weapon()).answer(order.carriedRequest(), -rounds);
      if (weapon != null) {
        weapon.magazine.answer(order.magazineRequest(), rounds);
      }
    }
    if (due) {
      gesture = null;
      if (weapon != null && weapon.kind.loadsByShell() && roundsToLoad(weapon) > 0) {
        beginReload();
      }
    }
  }

  private void beginThrow(Order order) {
    if (hasAuthority()) {
      PredictedInt grenades = fighter().carried(WeaponKind.HAND_GRENADE);
      boolean allowed = fighter().canFight() && canBeInterrupted() && grenades.get() > 0;
      grenades.answer(order.carriedRequest(), allowed ? -1 : 0);
      if (!allowed) {
        return;
      }
    }
    grenadeSerial = order.serial();
    begin(Gesture.THROW, THROW_STEPS);
  }

  /** Who gets a weapon is not predicted. The gesture covers the wait for the server's word. */
  private void exchange(Order.Action action) {
    if (!fighter().canFight() || !canBeInterrupted()) {
      return;
    }
    begin(Gesture.SWAP, SWAP_STEPS);
    if (hasAuthority()) {
      Inventory inventory = fighter().inventory;
      Weapon found = inventory.withinReach();
      if (action == Order.Action.DROP) {
        inventory.dropHeld();
      } else if (found != null) {
        inventory.take(found);
      }
    }
  }

  /** The weapon in hand, unless the order was meant for another. */
  private @Nullable Weapon weaponOf(Order order) {
    Weapon weapon = fighter().inventory.held();
    return weapon != null && weapon.kind == order.weapon() ? weapon : null;
  }

  private void begin(Gesture next, int steps) {
    gesture = next;
    gestureSteps = steps;
    stepsLeft = steps;
  }

  private void passTime(Input input) {
    cooldown = Math.max(0, cooldown - 1);
    stepsLeft = Math.max(0, stepsLeft - 1);
    if (stepsLeft == 0 && gesture != Gesture.RELOAD) {
      gesture = null;
    }
    aiming = input.aim() && gesture == null && fighter().vitals.isAlive();
    recoil *= 0.93f;
    Motion motion = fighter().movement.state();
    float unrest =
        1 + 0.7f * motion.groundSpeed() / Walking.SPEED + (motion.grounded() ? 0 : 1.5f) + recoil;
    spread += 0.3f * (unrest * (aiming ? 0.5f : 1) - spread);
  }
}
