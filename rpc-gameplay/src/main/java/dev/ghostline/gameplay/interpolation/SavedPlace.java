package dev.ghostline.gameplay.interpolation;

import dev.ghostline.gameplay.internal.AwaitedParent;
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
    Mount mount = parent == null ? null : new Mount(parent, own.position, own.rotation);
    AwaitedParent awaited = core.awaited;
    if (awaited != null && awaited.holds()) {
      mount = new Mount((NetTransform) awaited.parent.holder, awaited.offset, awaited.rotation);
    }
    return new SavedPlace(core.place.position, core.place.rotation, core.place.scale, mount);
  }

  void restore(NetTransform transform) {
    transform.setScale(scale);
    if (mount != null && mount.parent() != null && !mount.parent().isDestroyed()) {
      transform.attach(mount.parent(), mount.offset(), mount.rotation());
    } else {
      transform.detach();
      Format.checkFinite(transform.actor(), position, rotation);
      transform.move(null, position, rotation, Double.NaN, true);
      if (mount != null && mount.parent() != null) {
        await(transform, mount.parent(), mount.offset(), mount.rotation());
      }
    }
  }

  private static void await(
      NetTransform child, NetTransform parent, Vector3f offset, Quaternionf rotation) {
    Runnable attach = () -> child.attach(parent, offset, rotation);
    new AwaitedParent(TransformCore.of(child), TransformCore.of(parent), offset, rotation, attach)
        .begin();
  }
}
