package dev.ghostline.examples.blaster.body;

import dev.ghostline.gameplay.rewind.Skeleton;
import java.util.List;

/** The hit boxes. Each lies along its own y axis, in meters. */
public enum Part {
  HEAD(0.24f, 0.26f, 0.25f),
  NECK(0.11f, 0.1f, 0.11f),
  CHEST(0.42f, 0.32f, 0.25f),
  BELLY(0.34f, 0.18f, 0.21f),
  PELVIS(0.37f, 0.18f, 0.23f),
  BACKPACK(0.3f, 0.38f, 0.16f),
  LEFT_UPPER_ARM(0.11f, 0.32f, 0.11f),
  LEFT_FOREARM(0.085f, 0.32f, 0.085f),
  LEFT_HAND(0.075f, 0.09f, 0.075f),
  RIGHT_UPPER_ARM(0.11f, 0.32f, 0.11f),
  RIGHT_FOREARM(0.085f, 0.32f, 0.085f),
  RIGHT_HAND(0.075f, 0.09f, 0.075f),
  LEFT_THIGH(0.17f, 0.43f, 0.17f),
  LEFT_CALF(0.14f, 0.43f, 0.14f),
  LEFT_FOOT(0.14f, 0.09f, 0.28f),
  RIGHT_THIGH(0.17f, 0.43f, 0.17f),
  RIGHT_CALF(0.14f, 0.43f, 0.14f),
  RIGHT_FOOT(0.14f, 0.09f, 0.28f);

  /** Every part, in the order of their boxes. */
  public static final List<Part> ALL = List.of(values());

  /** The parts as the library takes them. */
  public static final Skeleton SKELETON = skeleton();

  private final float width;
  final float length;
  private final float depth;

  Part(float width, float length, float depth) {
    this.width = width;
    this.length = length;
    this.depth = depth;
  }

  /** Its number in the {@link #SKELETON}. */
  @SuppressWarnings("EnumOrdinal") // The skeleton is built in this order.
  public int box() {
    return ordinal();
  }

  private static Skeleton skeleton() {
    Skeleton.Builder builder = Skeleton.builder();
    for (Part part : ALL) {
      if (part == HEAD) {
        builder.head(part.name(), part.width, part.length, part.depth);
      } else {
        builder.box(part.name(), part.width, part.length, part.depth);
      }
    }
    return builder.build();
  }
}
