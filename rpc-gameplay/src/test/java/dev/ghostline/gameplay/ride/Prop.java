package dev.ghostline.gameplay.ride;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Anything with a transform. */
@NetClass
public class Prop extends Actor {
  public final NetTransform transform = addComponent(NetTransform.class);

  public Vector3f place() {
    return new Vector3f(transform.position());
  }

  /** Where a point along its axes is drawn. */
  public Vector3f toWorld(Vector3fc point) {
    return new Vector3f(point).rotate(transform.rotation()).add(transform.position());
  }

  public Vector3f toLocal(Vector3fc point) {
    return new Vector3f(point)
        .sub(transform.position())
        .rotate(new Quaternionf(transform.rotation()).conjugate());
  }
}
