package dev.ghostline.examples.blaster.rules;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Something that a fighter takes by walking into it. */
@NetClass
public class Pickup extends Actor {
  private static final float REACH = 1.2f;
  private static final int POINTS = 60;

  /** What it gives. */
  public enum Kind {
    HEALTH,
    SHIELD,
    SPEED,
    JUMP,
    AMMO
  }

  @Replicated Kind kind = Kind.HEALTH;

  @Replicated
  @Quantized(min = -64, max = 64, precision = 0.02)
  final Vector3f place = new Vector3f();

  Pickup() {}

  static Pickup spawn(World world, Kind kind, Vector3fc place) {
    return world.spawn(
        Pickup.class,
        null,
        pickup -> {
          pickup.kind = kind;
          pickup.place.set(place);
          pickup.setDormant(true);
        });
  }

  /** What it gives. */
  public Kind kind() {
    return kind;
  }

  /** Where it stands. */
  public Vector3fc place() {
    return place;
  }

  @Override
  protected void beginPlay() {
    if (hasAuthority()) {
      every(0.05, this::lookForTaker);
    }
  }

  private void lookForTaker() {
    for (Fighter fighter : world().actors(Fighter.class)) {
      if (fighter.canFight() && fighter.transform.position().distance(place) < REACH) {
        give(fighter);
        destroy();
        return;
      }
    }
  }

  private void give(Fighter fighter) {
    switch (kind) {
      case HEALTH -> fighter.vitals.restore(POINTS, 0);
      case SHIELD -> fighter.vitals.restore(0, POINTS);
      case SPEED -> fighter.buffs.grantSpeed();
      case JUMP -> fighter.buffs.grantJump();
      case AMMO ->
          fighter.carried.forEach((weapon, count) -> count.add(weapon.magazine.mostCarried() / 2));
    }
  }
}
