package dev.ghostline.behaviour;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** An actor with a call of each kind from the server, which notes the sizes that it gets. */
@NetClass
abstract class Herald extends Actor {
  static final Schema SCHEMA = Schema.of(Herald.class, Chatter.class);

  final List<Integer> sizes = new ArrayList<>();
  @Replicated byte[] bulk = {};

  /** A plaintext game with a round trip of 100 ms. */
  static SimulatedGame game(Consumer<NetServer.Builder> settings) {
    SimulatedNetwork network = new SimulatedNetwork(1);
    network.setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(50)));
    return new SimulatedGame(network, SCHEMA, settings.andThen(NetServer.Builder::plaintext));
  }

  static SimulatedGame game(Limits.Builder limits) {
    return game(server -> server.limits(limits.build()));
  }

  static NetClient connect(SimulatedGame game, Limits.Builder limits) {
    return game.connect(
        NetClient.builder(SCHEMA).plaintext().limits(limits.build()), game.network().open());
  }

  static NetClient join(SimulatedGame game, Limits.Builder limits) {
    return game.awaitJoin(connect(game, limits));
  }

  static NetClient join(SimulatedGame game) {
    return join(game, Limits.builder());
  }

  @NetMulticast(reliable = true)
  abstract void proclaim(byte[] text);

  @NetMulticast(reliable = true, lane = 1)
  abstract void proclaimAside(byte[] text);

  @NetMulticast(reliable = false)
  abstract void murmur(byte[] text);

  @Client(reliable = false)
  abstract void greet(byte[] text);

  @Client(reliable = true)
  abstract CompletableFuture<Integer> ask(byte[] text);

  @Server(reliable = true, withValidation = false, propagate = true)
  abstract void say(byte[] text);

  void proclaim_Implementation(byte[] text) {
    sizes.add(text.length);
  }

  void proclaimAside_Implementation(byte[] text) {
    sizes.add(text.length);
  }

  void murmur_Implementation(byte[] text) {
    sizes.add(text.length);
  }

  void greet_Implementation(byte[] text) {
    sizes.add(text.length);
  }

  int ask_Implementation(byte[] text) {
    return text.length;
  }

  boolean say_Implementation(byte[] text) {
    sizes.add(text.length);
    return true;
  }
}
