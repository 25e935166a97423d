package dev.ghostline.simulation;

import dev.ghostline.Schema;
import dev.ghostline.simulation.Cast.Thing;
import java.util.List;
import java.util.function.Predicate;

/**
 * One build of the simulated game.
 *
 * @param things the classes that its server spawns; a level has the first
 * @param has whether it has the class of one of the server's things
 */
record Build(
    Schema schema,
    Class<? extends Cast.Pilot> pilot,
    List<Class<? extends Thing>> things,
    Predicate<Thing> has,
    boolean hasMod) {
  static final Build PLAIN =
      new Build(Cast.SCHEMA, Cast.Pilot.class, List.of(Thing.class), thing -> true, false);
}
