package dev.ghostline.internal.util;

import java.util.List;

/** What the engine's loops need of a list beyond its own methods. */
public final class Lists {
  private Lists() {}

  /** Drops everything from an index on, without the garbage of a sublist. */
  public static void truncate(List<?> list, int size) {
    while (list.size() > size) {
      list.remove(list.size() - 1);
    }
  }
}
