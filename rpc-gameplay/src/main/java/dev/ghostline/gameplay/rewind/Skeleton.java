package dev.ghostline.gameplay.rewind;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;

/**
 * The named hit boxes of one kind of character, numbered in the order of their adding. Immutable,
 * and may be shared by any threads.
 */
public final class Skeleton {
  /** Its sizes are half extents. */
  record Box(String name, boolean head, float x, float y, float z, float radius) {}

  final Box[] boxes;

  private Skeleton(List<Box> boxes) {
    this.boxes = boxes.toArray(new Box[0]);
  }

  /** Starts a skeleton with no boxes. */
  public static Builder builder() {
    return new Builder();
  }

  /** How many boxes it has. */
  public int size() {
    return boxes.length;
  }

  /** The name of a box. */
  public String name(int box) {
    return boxes[box].name;
  }

  /** Whether a box counts as the head. */
  public boolean isHead(int box) {
    return boxes[box].head;
  }

  /** Writes a box's width, height and depth, and returns {@code into}. */
  public Vector3f dimensions(int box, Vector3f into) {
    return into.set(boxes[box].x, boxes[box].y, boxes[box].z).mul(2);
  }

  /**
   * The number of a box.
   *
   * @throws IllegalArgumentException if none has that name
   */
  public int indexOf(String name) {
    for (int box = 0; box < boxes.length; box++) {
      if (boxes[box].name.equals(name)) {
        return box;
      }
    }
    throw new IllegalArgumentException("This skeleton has no box named \"" + name + "\"");
  }

  /** Collects boxes, each with its whole size along its own x, y and z. One thread at a time. */
  public static final class Builder {
    private final List<Box> boxes = new ArrayList<>();

    private Builder() {}

    /** Adds a box that counts as the head. */
    public Builder head(String name, float width, float height, float depth) {
      return add(name, true, width / 2, height / 2, depth / 2);
    }

    /** Adds a box of the body. */
    public Builder box(String name, float width, float height, float depth) {
      return add(name, false, width / 2, height / 2, depth / 2);
    }

    private Builder add(String name, boolean head, float x, float y, float z) {
      float radius = (float) Math.sqrt(x * x + y * y + z * z);
      if (!(x > 0 && y > 0 && z > 0 && Float.isFinite(radius))) {
        throw new IllegalArgumentException(
            "The box \"" + name + "\" needs a positive, finite size");
      }
      if (boxes.stream().anyMatch(box -> box.name.equals(name))) {
        throw new IllegalArgumentException("Two boxes are named \"" + name + "\"");
      }
      boxes.add(new Box(name, head, x, y, z, radius));
      return this;
    }

    /**
     * The skeleton.
     *
     * @throws IllegalStateException if it has no box
     */
    public Skeleton build() {
      if (boxes.isEmpty()) {
        throw new IllegalStateException("A skeleton needs at least one box");
      }
      return new Skeleton(boxes);
    }
  }
}
