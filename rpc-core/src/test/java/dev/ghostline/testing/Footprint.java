package dev.ghostline.testing;

import dev.ghostline.NetEndpoint;
import dev.ghostline.Schema;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Estimates the heap that an endpoint keeps alive by walking its fields. Unlike a figure from the
 * collector, that is the same in every run.
 */
public final class Footprint {
  private static final int HEADER_BYTES = 16;
  private static final int REFERENCE_BYTES = 4;

  /** What a collection of the JDK, whose fields are closed to reflection, takes for an element. */
  private static final int ENTRY_BYTES = 16;

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            Stream.of(each.getDeclaredFields())
                .filter(
                    field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
                .forEach(fields::add);
          }
          return fields;
        }
      };

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final ArrayDeque<Object> waiting = new ArrayDeque<>();
  private final List<Class<?>> outside;
  private long bytes;

  private Footprint(List<Class<?>> outside) {
    this.outside = outside;
  }

  /** The walk stops at the simulated network, at the game around it, and at these classes. */
  public static long bytesOf(NetEndpoint endpoint, Class<?>... outside) {
    List<Class<?>> all = new ArrayList<>(List.of(outside));
    all.addAll(List.of(SimulatedGame.class, SimulatedTransport.class, Schema.class));
    Footprint walk = new Footprint(all);
    walk.reach(endpoint);
    while (!walk.waiting.isEmpty()) {
      walk.visit(walk.waiting.pop());
    }
    return walk.bytes;
  }

  private void reach(Object object) {
    if (object != null && !outside.contains(object.getClass()) && seen.add(object)) {
      waiting.push(object);
    }
  }

  private void visit(Object object) {
    bytes += HEADER_BYTES;
    Class<?> type = object.getClass();
    if (object instanceof Object[] array) {
      bytes += (long) REFERENCE_BYTES * array.length;
      Arrays.asList(array).forEach(this::reach);
    } else if (type.isArray()) {
      bytes += (long) bytesOfElement(type.getComponentType()) * Array.getLength(object);
    } else if (!type.getName().startsWith("java.")) {
      FIELDS.get(type).forEach(field -> visit(object, field));
    } else if (object instanceof Collection<?> collection) {
      bytes += (long) ENTRY_BYTES * collection.size();
      collection.forEach(this::reach);
    } else if (object instanceof Map<?, ?> map) {
      reach(map.keySet());
      reach(map.values());
    }
  }

  private void visit(Object object, Field field) {
    bytes += bytesOfElement(field.getType());
    try {
      reach(field.getType().isPrimitive() ? null : field.get(object));
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static int bytesOfElement(Class<?> type) {
    return type == long.class || type == double.class
        ? Long.BYTES
        : type == byte.class || type == boolean.class ? 1 : REFERENCE_BYTES;
  }
}
