package dev.ghostline.gameplay.interpolation;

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
}
