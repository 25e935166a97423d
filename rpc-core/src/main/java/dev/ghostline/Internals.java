package dev.ghostline;

import dev.ghostline.internal.endpoint.Loop;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.world.Scene;
import java.util.Map;

/**
 * The way into the engine for Ghostline's own modules. Game thread.
 *
 * @deprecated Not for games, which cannot use what it returns. It may change in any release.
 */
@Deprecated
@SuppressWarnings("exports")
public final class Internals {
  private Internals() {}

  /** What runs a server or a client. */
  public static Loop loopOf(NetEndpoint endpoint) {
    return endpoint.loop();
  }

  /** Makes an object a world's subsystem for good, even if its client moves to another server. */
  public static void keep(World world, Object subsystem) {
    world.subsystems.give(subsystem);
  }

  /** A schema's classes. */
  public static TypeTable typesOf(Schema schema) {
    return schema.types;
  }

  /** Makes the world of a scene that belongs to no server or client. */
  public static World worldOf(Scene scene, Map<Class<?>, Object> services) {
    return new World(scene, services);
  }
}
