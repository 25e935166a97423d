package dev.ghostline.builds;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.builds.Spring.Hero;
import dev.ghostline.builds.Summer.Champion;
import dev.ghostline.net.DropCause;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A server of the newer build, a client of each, and a hero whom the older one owns. */
abstract class MixedMatch {
  final SimulatedGame game =
      serverOf(Summer.SCHEMA, server -> server.rejoinGrace(Duration.ofSeconds(30)));
  final World world = game.server().world();
  final NetClient older = join(game, Spring.SCHEMA);
  final NetClient newer = join(game, Summer.SCHEMA);
  final Champion real = world.spawn(Champion.class, game.playerOf(older));

  static SimulatedGame serverOf(Schema schema, Consumer<NetServer.Builder> settings) {
    return new SimulatedGame(
        new SimulatedNetwork(1),
        schema,
        server -> settings.accept(server.alsoAccept(Spring.SCHEMA.describe())));
  }

  static NetClient connect(SimulatedGame game, NetClient.Builder client) {
    return game.connect(client, game.network().open());
  }

  static NetClient join(SimulatedGame game, Schema schema) {
    return game.awaitJoin(connect(game, NetClient.builder(schema)));
  }

  @BeforeEach
  void settle() {
    game.run(Duration.ofMillis(300));
  }

  @AfterEach
  void close() {
    game.close();
  }

  Hero oldCopy() {
    return oldCopyOf(real);
  }

  Hero oldCopyOf(Actor actor) {
    return (Hero) game.copyOf(actor, older);
  }

  Champion newCopy() {
    return game.copyOf(real, newer);
  }

  Map<DropCause, Long> drops() {
    Map<DropCause, Long> drops = new HashMap<>(game.server().stats().drops());
    drops.values().removeIf(count -> count == 0);
    return drops;
  }
}
