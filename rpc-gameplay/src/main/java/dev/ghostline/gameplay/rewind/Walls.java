package dev.ghostline.gameplay.rewind;

import org.joml.Vector3fc;

/** The game's level, which stops shots and is not rewound. Game thread. */
@FunctionalInterface
public interface Walls {
  /**
   * How far a ray gets before it meets a wall: {@code range} or more if it meets none. It must only
   * read, and may not query the {@link Rewind}.
   *
   * @param direction of length one; both vectors are valid only during this call
   */
  float distance(Vector3fc origin, Vector3fc direction, float range);
}
