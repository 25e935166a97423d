package dev.ghostline.gameplay.interpolation;

import dev.ghostline.gameplay.internal.Format;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.TransformCore;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A transform as a save has it.
 *
 * @param position in the world, which counts if its parent is not restored with it
 */
record SavedPlace(
    Vector3f position, Quaternionf rotation, Vector3f scale, SavedPlace.@Nullable Mount mount) {
  record Mount(@Nullable NetTransform parent, Vector3f offset, Quaternionf rotation) {}

  static SavedPlace of(NetTransform transform) {
    NetTransform parent = transform.parent();
    TransformCore core = TransformCore.of(transform);
    Placement own = core.own();
    transform.draw();
    return new SavedPlace(
        core.place.position,
        core.place.rotation,
        core.place.scale,
        parent == null ? null : new Mount(parent, own.position, own.rotation));
  }

  void restore(NetTransform transform) {
    transform.setScale(scale);
    if (mount != null && mount.parent() != null && !mount.parent().isDestroyed()) {
      transform.attach(mount.parent(), mount.offset(), mount.rotation());
    } else {
      transform.detach();
      Format.checkFinite(transform.actor(), position, rotation);
      transform.move(null, position, rotation, Double.NaN, true);
    }
  }
}
