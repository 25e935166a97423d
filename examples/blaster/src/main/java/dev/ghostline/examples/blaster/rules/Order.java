package dev.ghostline.examples.blaster.rules;

import dev.ghostline.annotation.Quantized;

/**
 * What a fighter's hands are to do in one step.
 *
 * @param action what to do
 * @param weapon the weapon that the client believes it holds
 * @param fireDelay the delay between shots that the client goes by
 * @param serial numbers a shot, and seeds its scatter
 * @param magazineRequest the client's prediction of the magazine, or 0
 * @param carriedRequest its prediction of the carried ammo, or 0
 */
record Order(
    Action action,
    WeaponKind weapon,
    int fireDelay,
    @Quantized(min = 0, max = Shot.SERIALS - 1) int serial,
    int magazineRequest,
    int carriedRequest) {
  static final Order NONE = of(Action.NONE);

  enum Action {
    NONE,
    FIRE,
    BEGIN_RELOAD,
    FINISH_RELOAD,
    THROW,
    PICK_UP,
    DROP
  }

  static Order of(Action action) {
    return new Order(action, WeaponKind.PISTOL, 0, 0, 0, 0);
  }
}
