package dev.ghostline.tests.processor;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.testing.SimulatedGame;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/**
 * Plays {@link RichGame} between the classes of a server and those of a client, and throws unless
 * every call and property arrives. It needs only the core, so that any class loader can run it.
 */
public final class Match implements BiConsumer<List<Class<?>>, List<Class<?>>> {
  @Override
  public void accept(List<Class<?>> server, List<Class<?>> client) {
    try (SimulatedGame game = new SimulatedGame(Schema.of(server.toArray(Class<?>[]::new)))) {
      NetClient.Builder builder = NetClient.builder(Schema.of(client.toArray(Class<?>[]::new)));
      NetClient player = game.awaitJoin(game.connect(builder, game.network().open()));
      Actor rifle =
          game.server().world().spawn(server.get(0).asSubclass(Actor.class), game.playerOf(player));
      game.runUntil(() -> game.copyOf(rifle, player) != null);
      Actor copy = game.copyOf(rifle, player);

      ((Runnable) rifle).run();
      ((Runnable) copy).run();

      game.runUntil((BooleanSupplier) rifle);
      game.runUntil((BooleanSupplier) copy);
    }
  }
}
