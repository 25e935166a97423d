package dev.ghostline.gameplay.ride;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;

/** Flies along x for a while, lies still, and ends. */
@NetClass
public class Pebble extends Prop {
  public static final float SPEED = 12;

  @Replicated public int key;
  float flightSeconds = 0.5f;
  float lifeSeconds = 1.5f;
  private float age;

  @Override
  protected void tick(float seconds) {
    if (hasAuthority()) {
      float flown = Math.min(age + seconds, flightSeconds) - Math.min(age, flightSeconds);
      transform.setPosition(place().add(SPEED * flown, 0, 0));
      age += seconds;
      if (age > lifeSeconds) {
        destroy();
      }
    }
  }
}
