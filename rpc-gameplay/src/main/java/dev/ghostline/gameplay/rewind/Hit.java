package dev.ghostline.gameplay.rewind;

import dev.ghostline.Actor;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Where a shot ended. Each query overwrites it, so one serves for all. One thread at a time. */
public final class Hit {
  private final Vector3f point = new Vector3f();
  private @Nullable Actor target;
  private @Nullable Skeleton skeleton;
  private int box = -1;
  private boolean wall;

  /** One that has hit nothing yet. */
  public Hit() {}

  /** The actor that was hit, or null. */
  public @Nullable Actor target() {
    return target;
  }

  /** The number of the box that was hit, or -1. */
  public int box() {
    return box;
  }

  /** The name of that box; empty if there is none. */
  public String boxName() {
    return skeleton == null ? "" : skeleton.name(box);
  }

  /** Whether that box is a head. */
  public boolean isHead() {
    return skeleton != null && skeleton.isHead(box);
  }

  /** Whether a wall stopped the shot. */
  public boolean isWall() {
    return wall;
  }

  /** Where it entered the box or the wall, or else how far it has come. */
  public Vector3fc point() {
    return point;
  }

  void set(@Nullable Actor actor, @Nullable Skeleton of, int hitBox, Ray ray, float distance) {
    target = actor;
    skeleton = of;
    box = hitBox;
    wall = false;
    point.set(ray.origin);
    if (distance > 0) {
      point.fma(distance, ray.direction);
    }
  }

  void miss(Ray ray, boolean blocked) {
    set(null, null, -1, ray, ray.length);
    wall = blocked;
  }
}
