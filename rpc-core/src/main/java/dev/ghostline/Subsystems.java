package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.client.OutlastsTransfer;
import dev.ghostline.net.Registration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A world's one object of each class. */
final class Subsystems {
  /** Those of the engine. Only Ghostline's own modules can name their classes, and so ask. */
  private final Map<Class<?>, Object> given = new HashMap<>();

  private final Map<Class<?>, Object> made = new HashMap<>();
  private final List<Registration> listeners = new ArrayList<>();
  private int makingDepth;

  void give(Object subsystem) {
    given.put(subsystem.getClass(), subsystem);
  }

  <S> S get(Class<S> type, World world, Function<World, S> factory) {
    Object subsystem = made.get(type);
    subsystem = subsystem != null ? subsystem : given.get(type);
    if (subsystem == null) {
      makingDepth++;
      try {
        subsystem = requireNonNull(factory.apply(world));
      } finally {
        makingDepth--;
      }
      made.put(type, subsystem);
    }
    return type.cast(subsystem);
  }

  /** A listener that a factory registers goes with its subsystem. */
  Registration note(Registration listener) {
    if (makingDepth > 0) {
      listeners.add(listener);
    }
    return listener;
  }

  void dropMade() {
    listeners.forEach(Registration::remove);
    listeners.clear();
    made.values().removeIf(subsystem -> !(subsystem instanceof OutlastsTransfer));
  }
}
