package dev.ghostline.examples.blaster.rules;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;

/** Health and shield. What a pickup gives arrives gradually. */
@NetClass
public class Vitals extends FighterPart {
  /** The most health, and the most shield. */
  public static final int FULL = 100;

  private static final double SECONDS_PER_POINT = 0.05;

  @Replicated
  @Quantized(min = 0, max = FULL)
  int health = FULL;

  @Replicated
  @Quantized(min = 0, max = FULL)
  int shield = FULL / 4;

  private int healthToCome;
  private int shieldToCome;
  private double fellAt = Double.POSITIVE_INFINITY;

  /** From 0 to {@link #FULL}. */
  public int health() {
    return health;
  }

  /** From 0 to {@link #FULL}. It takes damage first. */
  public int shield() {
    return shield;
  }

  /** False once it is eliminated. */
  public boolean isAlive() {
    return health > 0;
  }

  /** Whether to draw it: the news of its elimination comes before the view gets there. */
  public boolean looksAlive() {
    return isAlive() || fighter().transform.time() < Math.min(fellAt, actor().updateTime());
  }

  @Override
  protected void onUpdated() {
    if (!isAlive()) {
      fellAt = Math.min(fellAt, actor().updateTime());
    }
  }

  void restore(int moreHealth, int moreShield) {
    healthToCome += moreHealth;
    shieldToCome += moreShield;
  }

  void absorb(int damage) {
    int shielded = Math.min(shield, damage);
    shield -= shielded;
    health = Math.max(0, health - (damage - shielded));
  }

  @Override
  protected void beginPlay() {
    if (hasAuthority()) {
      every(SECONDS_PER_POINT, this::rampUp);
    }
  }

  private void rampUp() {
    if (healthToCome > 0 && fighter().canFight()) {
      healthToCome = health < FULL ? healthToCome - 1 : 0;
      health = Math.min(FULL, health + 1);
    }
    if (shieldToCome > 0 && fighter().canFight()) {
      shieldToCome = shield < FULL ? shieldToCome - 1 : 0;
      shield = Math.min(FULL, shield + 1);
    }
  }
}
