package dev.ghostline.inspector;

import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.Networked;
import org.jspecify.annotations.Nullable;

/**
 * What became of the actors and components that left lately. An id has one place in a fixed table.
 * Ids rise, so as a rule only a much later one overwrites it. Game thread.
 */
final class Departures {
  private static final int PLACES = 4096;

  /**
   * It holds classes rather than objects, so that it keeps none of the game's alive.
   *
   * @param actorId the actor of a component, or else {@code id} again
   * @param reason null if it was torn off
   */
  record Departure(
      long id,
      Class<?> type,
      long actorId,
      Class<?> actorType,
      @Nullable EndReason reason,
      double time) {
    String name() {
      return Names.plain(Names.ofClass(type), id);
    }

    Fate fate() {
      String what =
          reason == null
              ? "was torn off"
              : switch (reason) {
                case DESTROYED -> "was destroyed";
                case NO_LONGER_RELEVANT -> "stopped being relevant";
                case TRAVEL -> "ended with its level";
                case DISCONNECTED -> "ended with the game";
              };
      return new Fate(
          what, time, actorId == id ? null : Names.plain(Names.ofClass(actorType), actorId));
    }
  }

  /**
   * A departure in words.
   *
   * @param componentOf null for an actor
   */
  record Fate(String what, double time, @Nullable String componentOf) {}

  private final @Nullable Departure[] table = new Departure[PLACES];

  void add(Networked object, @Nullable EndReason reason, double time) {
    Networked actor = object instanceof ActorComponent component ? component.actor() : object;
    table[Math.floorMod(object.netId(), PLACES)] =
        new Departure(
            object.netId(), object.getClass(), actor.netId(), actor.getClass(), reason, time);
  }

  @Nullable Departure find(long id) {
    Departure found = table[Math.floorMod(id, PLACES)];
    return found != null && found.id == id ? found : null;
  }
}
