package dev.ghostline.bench.ride;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import org.joml.Vector3f;

/** Anything with a transform. */
@NetClass
class Piece extends Actor {
  static final int RATE = 60;

  final NetTransform transform = addComponent(NetTransform.class);

  final Vector3f place() {
    return new Vector3f(transform.position());
  }
}
