package dev.ghostline.bench.game;

import java.util.SplittableRandom;

/** What both sides know of the match, as a service: the square that it is played on. */
final class Field {
  final float side;

  Field(float side) {
    this.side = side;
  }

  float anywhere(SplittableRandom random) {
    return (float) random.nextDouble(side);
  }

  float clamp(float coordinate) {
    return Math.max(0, Math.min(side, coordinate));
  }
}
