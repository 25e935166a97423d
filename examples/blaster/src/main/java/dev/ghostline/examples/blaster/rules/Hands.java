package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.gameplay.prediction.PredictedInt;

/** On the owner's client: turns what the player wants into an order, and predicts its ammo. */
final class Hands {
  private final Fighter fighter;
  private boolean triggerSpent;

  Hands(Fighter fighter) {
    this.fighter = fighter;
  }

  /** Whether the second slot is to be in hand. An empty hand takes the other weapon by itself. */
  boolean chooseSlot(Intent intent) {
    Inventory inventory = fighter.inventory;
    boolean swaps =
        (intent.swap || inventory.held() == null)
            && inventory.secondary() != null
            && fighter.canFight()
            && fighter.combat.canBeInterrupted();
    return inventory.secondSlot != swaps;
  }

  /** What to do with the weapon of a slot. Nothing, in the step that swaps. */
  Order chooseOrder(Intent intent, boolean secondSlot) {
    triggerSpent &= intent.fire;
    Combat combat = fighter.combat;
    if (!fighter.canFight()
        || !combat.canBeInterrupted()
        || secondSlot != fighter.inventory.secondSlot) {
      return Order.NONE;
    }
    PredictedInt grenades = fighter.carried(WeaponKind.HAND_GRENADE);
    if (intent.throwGrenade && grenades.get() > 0) {
      return new Order(
          Order.Action.THROW, WeaponKind.HAND_GRENADE, 0, nextSerial(), 0, grenades.predict(-1));
    }
    if (intent.pickUp && fighter.inventory.withinReach() != null) {
      return Order.of(Order.Action.PICK_UP);
    }
    Weapon weapon = fighter.inventory.held();
    if (weapon == null || !weapon.isLocallyOwned()) {
      return Order.NONE;
    }
    return intent.drop ? Order.of(Order.Action.DROP) : use(weapon, intent);
  }

  private Order use(Weapon weapon, Intent intent) {
    Combat combat = fighter.combat;
    if (intent.fire && !triggerSpent && combat.canFire(weapon)) {
      triggerSpent = !weapon.kind.trigger.automatic();
      return new Order(
          Order.Action.FIRE,
          weapon.kind,
          weapon.fireDelay,
          nextSerial(),
          weapon.magazine.predict(-1),
          0);
    }
    int rounds = combat.roundsToLoad(weapon);
    if (combat.isReloadDue()) {
      return new Order(
          Order.Action.FINISH_RELOAD,
          weapon.kind,
          0,
          0,
          weapon.magazine.predict(rounds),
          fighter.carried(weapon.kind).predict(-rounds));
    }
    boolean wanted = intent.reload || weapon.magazine.get() == 0;
    return wanted && rounds > 0 && combat.gesture() == null
        ? Order.of(Order.Action.BEGIN_RELOAD)
        : Order.NONE;
  }

  private int nextSerial() {
    return requireNonNull(fighter.player).claims.nextSerial();
  }
}
