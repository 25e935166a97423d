package dev.ghostline.bench.game;

import java.util.SplittableRandom;

/**
 * A player at the keys and the mouse. The aim sweeps, with a tremor of a milliradian; the keys
 * change every 0.2 to 1 s; and for a fifth of the time the trigger fires ten shots a second.
 */
final class Hands {
  private static final double TREMOR = 0.001;

  /** The share of the way to a new speed of the mouse that one step covers. */
  private static final double EASING = 0.2;

  private static final int STEPS_PER_SHOT = 6;

  private final SplittableRandom random;
  private int step;
  private int changeInStep;
  private int forward;
  private int strafe;
  private boolean trigger;
  private double yaw;
  private double yawPerStep;
  private double wantedYawPerStep;
  private double pitch;
  private double wantedPitch;

  Hands(SplittableRandom random) {
    this.random = random;
    yaw = random.nextDouble(-Math.PI, Math.PI);
  }

  Soldier.Input next() {
    if (++step >= changeInStep) {
      changeInStep = step + random.nextInt(12, 61);
      forward = random.nextInt(4) == 0 ? 0 : 1;
      strafe = random.nextInt(-1, 2);
      trigger = random.nextInt(5) == 0;
      wantedYawPerStep = random.nextDouble(-2, 2) / Match.CLIENT_HERTZ;
      wantedPitch = random.nextDouble(-0.1, 0.1);
    }
    yawPerStep += EASING * (wantedYawPerStep - yawPerStep);
    yaw = Math.IEEEremainder(yaw + yawPerStep + random.nextDouble(-TREMOR, TREMOR), 2 * Math.PI);
    pitch += EASING / 4 * (wantedPitch - pitch) + random.nextDouble(-TREMOR, TREMOR);
    return new Soldier.Input(
        forward, strafe, (float) yaw, (float) pitch, trigger && step % STEPS_PER_SHOT == 0);
  }
}
