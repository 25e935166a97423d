package dev.ghostline.behaviour;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A simulated server with the clients Ann and Bob, all writing to one {@link Journal}. */
final class TwoPlayers implements AfterEachCallback {
  final SimulatedGame game;
  final NetServer server;
  final World world;
  final NetClient ann;
  final NetClient bob;
  final PlayerController annPlayer;
  final PlayerController bobPlayer;
  private final List<String> lines = new ArrayList<>();
  private final Schema schema;

  TwoPlayers(Class<?>... classes) {
    this(Schema.of(classes), builder -> {});
  }

  TwoPlayers(Schema schema, Consumer<NetServer.Builder> settings) {
    this.schema = schema;
    game =
        new SimulatedGame(
            new SimulatedNetwork(1),
            schema,
            settings.andThen(builder -> builder.service(Journal.class, journal("server"))));
    server = game.server();
    world = server.world();
    ann = join("ann");
    bob = join("bob");
    annPlayer = game.playerOf(ann);
    bobPlayer = game.playerOf(bob);
  }

  Journal journal(String side) {
    return new Journal(side, lines);
  }

  NetClient join(String name) {
    return game.awaitJoin(
        game.connect(
            NetClient.builder(schema).service(Journal.class, journal(name)),
            game.network().open()));
  }

  /** Spawns an actor, lets the clients get it, and forgets what that wrote. */
  <T extends Actor> T spawn(Class<T> type, Actor owner) {
    T actor = world.spawn(type, owner);
    settle();
    return actor;
  }

  <T extends Actor> T atAnn(T actor) {
    return game.copyOf(actor, ann);
  }

  <T extends Actor> T atBob(T actor) {
    return game.copyOf(actor, bob);
  }

  void setDelay(int oneWayMillis) {
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(oneWayMillis)));
  }

  /** Lets two seconds pass, and takes all lines written so far. */
  List<String> settle() {
    game.run(Duration.ofSeconds(2));
    List<String> taken = List.copyOf(lines);
    lines.clear();
    return taken;
  }

  /** The lines of one side, without its name. */
  static List<String> on(String side, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(side + " "))
        .map(line -> line.substring(side.length() + 1))
        .toList();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    game.close();
  }
}
