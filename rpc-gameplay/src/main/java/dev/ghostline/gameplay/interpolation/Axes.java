package dev.ghostline.gameplay.interpolation;

/** The axes along which a {@link NetTransform} is sent. */
public enum Axes {
  /** All three, and any rotation. */
  XYZ,
  /** For a game seen from the side: clients get a z of 0, and only the turn about z. */
  XY,
  /** For one seen from above: clients get a y of 0, and only the turn about y. */
  XZ
}
