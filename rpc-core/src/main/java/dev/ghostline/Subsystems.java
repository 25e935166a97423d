package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.util.Listeners;
import dev.ghostline.net.Registration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A world's one object of each class. */
final class Subsystems {
  /** Those of the engine. Only Ghostline's own modules can name their classes, and so ask. */
  private final Map<Class<?>, Object> given = new HashMap<>();

  private final Map<Class<?>, Made> made = new LinkedHashMap<>();

  /** What the innermost factory that is running has registered. */
  private @Nullable List<Registration> registering;

  private record Made(Object subsystem, List<Registration> listeners) {}

  void give(Object subsystem) {
    given.put(subsystem.getClass(), subsystem);
  }

  <S> S get(Class<S> type, World world, Function<World, S> factory) {
    Made earlier = made.get(type);
    Object subsystem = earlier != null ? earlier.subsystem : given.get(type);
    return type.cast(subsystem != null ? subsystem : make(type, world, factory));
  }

  private <S> S make(Class<S> type, World world, Function<World, S> factory) {
    List<Registration> outer = registering;
    List<Registration> listeners = new ArrayList<>();
    registering = listeners;
    try {
      S subsystem = requireNonNull(factory.apply(world));
      made.put(type, new Made(subsystem, listeners));
      return subsystem;
    } finally {
      registering = outer;
    }
  }

  /** A listener that a factory registers goes with its subsystem. */
  Registration note(Registration listener) {
    if (registering != null) {
      registering.add(listener);
    }
    return listener;
  }

  /** Tells the survivors last, so that a subsystem which one of them asks for is a new one. */
  void onTransfer(Consumer<Throwable> onError) {
    Listeners<SurvivesTransfer> survivors = new Listeners<>();
    for (Iterator<Made> all = made.values().iterator(); all.hasNext(); ) {
      Made next = all.next();
      if (next.subsystem instanceof SurvivesTransfer survivor) {
        survivors.add(survivor);
      } else {
        next.listeners.forEach(Registration::remove);
        all.remove();
      }
    }
    survivors.fire(SurvivesTransfer::onTransfer, onError);
  }
}
