package dev.ghostline.examples.blaster.rules;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.examples.blaster.level.Level;
import java.util.function.Function;
import java.util.function.Supplier;
import org.joml.Vector3f;

/** A place in the arena where a weapon or a pickup appears again some time after it was taken. */
@NetClass
class Pad extends Actor {
  private static final double WEAPON_SECONDS = 4;
  private static final double PICKUP_SECONDS = 12;

  /** Lays out the arena. Each pad has a twin on the opposite side. */
  static void layOut(World world) {
    weapons(world, WeaponKind.SMG, 0, 16);
    weapons(world, WeaponKind.ASSAULT_RIFLE, 16, 0);
    weapons(world, WeaponKind.SHOTGUN, 9, 17);
    weapons(world, WeaponKind.SNIPER, -17, 9);
    weapons(world, WeaponKind.ROCKET_LAUNCHER, -11, 18);
    weapons(world, WeaponKind.GRENADE_LAUNCHER, 18, 10);
    pickups(world, Pickup.Kind.HEALTH, 0, 7);
    pickups(world, Pickup.Kind.SHIELD, 1.5f, 1.5f);
    pickups(world, Pickup.Kind.SPEED, 7, 0);
    pickups(world, Pickup.Kind.JUMP, -5, 18);
    pickups(world, Pickup.Kind.AMMO, -5, 5);
    pickups(world, Pickup.Kind.AMMO, 15, 15);
  }

  private static void weapons(World world, WeaponKind kind, float x, float z) {
    pair(world, x, z, WEAPON_SECONDS, place -> Weapon.spawn(world, kind, place));
  }

  private static void pickups(World world, Pickup.Kind kind, float x, float z) {
    pair(world, x, z, PICKUP_SECONDS, place -> Pickup.spawn(world, kind, place));
  }

  private static void pair(
      World world, float x, float z, double seconds, Function<Vector3f, Actor> spawner) {
    for (int side : new int[] {1, -1}) {
      Vector3f place = Level.ARENA.groundBelow(new Vector3f(side * x, 10, side * z));
      world.spawnLocal(Pad.class).stock(() -> spawner.apply(place), seconds);
    }
  }

  private void stock(Supplier<Actor> spawner, double seconds) {
    awaitTaker(spawner.get(), () -> after(seconds, () -> stock(spawner, seconds)));
  }

  private void awaitTaker(Actor item, Runnable then) {
    if (item.isDestroyed() || item.owner() != null) {
      then.run();
    } else {
      after(0.25, () -> awaitTaker(item, then));
    }
  }
}
