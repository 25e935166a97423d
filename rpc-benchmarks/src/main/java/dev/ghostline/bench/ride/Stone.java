package dev.ghostline.bench.ride;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;

/** Flies on an arc for a second. */
@NetClass
class Stone extends Piece {
  @Replicated int key;
  private float age;

  @Override
  protected void tick(float seconds) {
    if (hasAuthority()) {
      age += seconds;
      transform.setPosition(place().add(15 * seconds, (5 - 10 * age) * seconds, 0));
      if (age >= 1) {
        destroy();
      }
    }
  }
}
