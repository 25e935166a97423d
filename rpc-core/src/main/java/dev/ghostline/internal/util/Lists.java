package dev.ghostline.internal.util;

import java.util.List;
import java.util.function.Predicate;

/** What the engine's loops need of a list beyond its own methods. */
public final class Lists {
  private Lists() {}

  /** Drops everything from an index on, without the garbage of a sublist. */
  public static void truncate(List<?> list, int size) {
    while (list.size() > size) {
      list.remove(list.size() - 1);
    }
  }

  /** The index of the first element that passes a test, or -1. */
  public static <T> int indexOf(List<T> list, Predicate<T> wanted) {
    for (int i = 0; i < list.size(); i++) {
      if (wanted.test(list.get(i))) {
        return i;
      }
    }
    return -1;
  }
}
