package dev.ghostline.examples.blaster.rules;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;

/**
 * The buffs that last for a time. Their ends are properties, as server times, so each is sent once
 * and a late joiner sees how much is left. Their effect is part of the {@link Motion}.
 */
@NetClass
public class Buffs extends FighterPart {
  static final int SECONDS = 10;

  @Replicated double speedUntil = Double.NEGATIVE_INFINITY;
  @Replicated double jumpUntil = Double.NEGATIVE_INFINITY;

  /** Seconds of faster running to come. */
  public double speedLeft() {
    return Math.max(0, speedUntil - world().serverTime());
  }

  /** Seconds of higher jumping to come. */
  public double jumpLeft() {
    return Math.max(0, jumpUntil - world().serverTime());
  }

  void grantSpeed() {
    speedUntil = world().serverTime() + SECONDS;
    applyToMotion();
  }

  void grantJump() {
    jumpUntil = world().serverTime() + SECONDS;
    applyToMotion();
  }

  private void applyToMotion() {
    Movement movement = fighter().movement;
    movement.setState(movement.state().withBuffs(steps(speedLeft()), steps(jumpLeft())));
  }

  private static int steps(double seconds) {
    return (int) Math.round(seconds * Rules.STEP_RATE);
  }
}
