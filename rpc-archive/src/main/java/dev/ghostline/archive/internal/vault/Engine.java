package dev.ghostline.archive.internal.vault;

import dev.ghostline.World;
import dev.ghostline.internal.client.ClientLoop;
import dev.ghostline.internal.keep.Shelf;
import dev.ghostline.internal.server.ServerLoop;

/** Finds the engine's objects among a world's subsystems. Game thread. */
public final class Engine {
  private Engine() {}

  public static ServerLoop serverOf(World world) {
    return find(world, ServerLoop.class);
  }

  public static ClientLoop clientOf(World world) {
    return find(world, ClientLoop.class);
  }

  static Shelf shelfOf(World world) {
    return find(world, Shelf.class);
  }

  private static <T> T find(World world, Class<T> type) {
    return world.subsystem(
        type,
        unused -> {
          throw new IllegalStateException("Only a server's world is saved and restored");
        });
  }
}
