package dev.ghostline.internal.world;

import dev.ghostline.internal.schema.TypeTable;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * What a replay needs of a schema to have a world that belongs to no server or client.
 *
 * @param worldOf takes a scene of these types, and the game's services
 * @param <W> the public class of worlds, which the engine does not name
 */
public record WorldFactory<W>(
    TypeTable types, BiFunction<Scene, Map<Class<?>, Object>, W> worldOf) {}
