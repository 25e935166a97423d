package dev.ghostline.archive.replay;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Weighs all that some objects reach, without a collector and so without its noise. */
final class Heap {
  private static final int OBJECT_BYTES = 32;

  private Heap() {}

  /**
   * It goes through the JDK's collections by their methods, and through none of its other classes.
   */
  static long weigh(Object root) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> waiting = new ArrayList<>(List.of(root));
    long bytes = 0;
    while (!waiting.isEmpty()) {
      Object next = waiting.remove(waiting.size() - 1);
      if (next != null && seen.add(next)) {
        bytes += OBJECT_BYTES + (next.getClass().isArray() ? 4L * Array.getLength(next) : 0);
        addReached(next, waiting);
      }
    }
    return bytes;
  }

  private static void addReached(Object from, List<Object> into) {
    if (from instanceof Object[] array) {
      into.addAll(Arrays.asList(array));
    } else if (!from.getClass().getName().startsWith("java.")) {
      addFields(from, into);
    } else if (from instanceof Collection<?> collection) {
      into.addAll(collection);
    } else if (from instanceof Map<?, ?> map) {
      into.addAll(map.keySet());
      into.addAll(map.values());
    }
  }

  private static void addFields(Object from, List<Object> into) {
    for (Class<?> type = from.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && !field.getType().isPrimitive()
            && field.trySetAccessible()) {
          try {
            into.add(field.get(from));
          } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
          }
        }
      }
    }
  }
}
