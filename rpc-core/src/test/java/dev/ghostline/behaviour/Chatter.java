package dev.ghostline.behaviour;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** An actor with one call of each plain kind, for tests whose subject is the connection. */
@NetClass
abstract class Chatter extends Actor {
  final List<Integer> heard = new ArrayList<>();
  final List<Integer> blockSizes = new ArrayList<>();
  Runnable onServerSay = () -> {};

  @Replicated int value;

  /** Gives a client a new one, and returns the server's once the client has it too. */
  static Chatter spawnFor(SimulatedGame game, NetClient client) {
    Chatter chatter = game.server().world().spawn(Chatter.class, game.playerOf(client));
    game.runUntil(() -> game.copyOf(chatter, client) != null);
    return chatter;
  }

  static SimulatedGame game(Consumer<NetServer.Builder> settings) {
    return new SimulatedGame(new SimulatedNetwork(1), Schema.of(Chatter.class), settings);
  }

  static NetClient.Builder client() {
    return NetClient.builder(Schema.of(Chatter.class));
  }

  static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  @Server(reliable = true, withValidation = false)
  abstract void serverSay(int number);

  @Server(reliable = false, withValidation = false)
  abstract void serverWhisper(byte[] block);

  @Server(reliable = true, withValidation = false)
  abstract void serverUpload(byte[] block);

  @Client(reliable = true)
  abstract void clientSay(int number);

  @Client(reliable = false)
  abstract void clientWhisper(byte[] block);

  @Client(reliable = true)
  abstract void clientDownload(byte[] block);

  void serverSay_Implementation(int number) {
    heard.add(number);
    onServerSay.run();
  }

  void serverWhisper_Implementation(byte[] block) {
    blockSizes.add(block.length);
  }

  void serverUpload_Implementation(byte[] block) {
    blockSizes.add(block.length);
  }

  void clientSay_Implementation(int number) {
    heard.add(number);
  }

  void clientWhisper_Implementation(byte[] block) {
    blockSizes.add(block.length);
  }

  void clientDownload_Implementation(byte[] block) {
    blockSizes.add(block.length);
  }
}
