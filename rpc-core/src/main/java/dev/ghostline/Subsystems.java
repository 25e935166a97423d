package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.util.Listeners;
import dev.ghostline.net.Registration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A world's one object of each class. */
final class Subsystems {
  /** Those of the engine. Only Ghostline's own modules can name their classes, and so ask. */
  private final Map<Class<?>, Object> given = new HashMap<>();

  private final Map<Class<?>, Object> made = new LinkedHashMap<>();

  /** What factories have registered, but for those that made a {@link SurvivesTransfer}. */
  private final List<Registration> untilTransfer = new ArrayList<>();

  /** What the innermost factory that is running has registered. */
  private @Nullable List<Registration> registering;

  void give(Object subsystem) {
    given.put(subsystem.getClass(), subsystem);
  }

  <S> S get(Class<S> type, World world, Function<World, S> factory) {
    Object subsystem = made.get(type);
    subsystem = subsystem != null ? subsystem : given.get(type);
    return type.cast(subsystem != null ? subsystem : make(type, world, factory));
  }

  private <S> S make(Class<S> type, World world, Function<World, S> factory) {
    List<Registration> outer = registering;
    List<Registration> listeners = new ArrayList<>();
    registering = listeners;
    try {
      S subsystem = requireNonNull(factory.apply(world));
      made.put(type, subsystem);
      if (subsystem instanceof SurvivesTransfer) {
        listeners.clear();
      }
      return subsystem;
    } finally {
      registering = outer;
      untilTransfer.addAll(listeners);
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
    untilTransfer.forEach(Registration::remove);
    untilTransfer.clear();
    made.values().removeIf(subsystem -> !(subsystem instanceof SurvivesTransfer));
    Listeners<SurvivesTransfer> survivors = new Listeners<>();
    // One object may be the subsystem of several classes.
    Set<Object> listed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Object survivor : made.values()) {
      if (listed.add(survivor)) {
        survivors.add((SurvivesTransfer) survivor);
      }
    }
    survivors.fire(SurvivesTransfer::onTransfer, onError);
  }
}
