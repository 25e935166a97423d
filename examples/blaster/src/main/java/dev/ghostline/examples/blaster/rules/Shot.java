package dev.ghostline.examples.blaster.rules;

import dev.ghostline.Role;
import dev.ghostline.World;
import dev.ghostline.annotation.Quantized;
import java.util.SplittableRandom;
import org.joml.Vector3f;

/** One pull of a trigger. Whoever has it works out the same pellets. */
record Shot(
    WeaponKind weapon,
    @Quantized(min = 0, max = Shot.SERIALS - 1) int serial,
    @Quantized(min = -32, max = 32, precision = 0.04) Vector3f origin,
    @Quantized(min = -3.1416, max = 3.1416, precision = 0.002) float yaw,
    @Quantized(min = -1.45, max = 1.45, precision = 0.002) float pitch,
    @Quantized(min = 0, max = 6, precision = 0.1) float spread) {
  static final int SERIALS = 64;
  static final float RANGE = 80;

  /** A direction for each pellet, spread evenly over the cone. */
  Vector3f[] directions() {
    SplittableRandom random = new SplittableRandom(serial);
    Vector3f[] directions = new Vector3f[weapon.trigger.pellets()];
    for (int i = 0; i < directions.length; i++) {
      float off = weapon.trigger.scatter() * spread * (float) Math.sqrt(random.nextDouble());
      float around = (float) (random.nextDouble() * 2 * Math.PI);
      directions[i] =
          new Vector3f(off, 0, -1).normalize().rotateZ(around).rotateX(pitch).rotateY(yaw);
    }
    return directions;
  }

  Launch launch() {
    return new Launch(weapon, origin, directions()[0]);
  }

  /**
   * Shows it on a client, against the fighters as they are drawn there.
   *
   * @param rewound false if the server sends a projectile of its own
   * @param firedAt when the server's projectile set out, or NaN for this client's own
   */
  void show(Fighter shooter, boolean rewound, double firedAt) {
    World world = shooter.world();
    Effects effects = world.service(Effects.class);
    effects.fired(shooter, weapon);
    BlasterPlayer player = shooter.player;
    if (player == null) {
      return;
    }
    if (weapon.ballistics == null) {
      Sightline line = Sightline.of(world);
      for (Vector3f direction : directions()) {
        line.shoot(player, serial, origin, direction, RANGE, 0);
        effects.traced(shooter, line.end());
      }
    } else if (rewound
        && (shooter.role() == Role.AUTONOMOUS_PROXY || !weapon.ballistics.explodes())) {
      // Another's rocket or grenade must not be lost, and comes by BlasterGame.multicastLaunch.
      // So does that of the player whom a replay follows.
      LocalFlight flight = new LocalFlight(world, launch(), firedAt);
      flight.strikeFighters(player, serial);
      flight.show(shooter);
    }
  }
}
