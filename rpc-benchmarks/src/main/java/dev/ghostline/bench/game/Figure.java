package dev.ghostline.bench.game;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.gameplay.interpolation.NetTransform;
import org.jspecify.annotations.Nullable;

/** What players and walkers share: a place and health. */
@NetClass
class Figure extends Actor {
  /** Nobody moves faster, in m/s. */
  static final float TOP_SPEED = 5;

  final NetTransform transform = addComponent(NetTransform.class);
  @Replicated int health = 100;

  private @Nullable Field field;

  final Field field() {
    if (field == null) {
      field = world().service(Field.class);
    }
    return field;
  }
}
