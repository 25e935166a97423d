package dev.ghostline.behaviour;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.World;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What the tests of travel share. */
abstract class TravelFixture extends StateFixture {
  @NetClass
  abstract static class Prop extends Actor {
    final List<String> heard = new ArrayList<>();
    Runnable onEnd = () -> {};
    EndReason ended;

    @Replicated String name = "";

    @Server(reliable = true, withValidation = false, requiresOwnership = false)
    abstract void serverSay(String words);

    @Client(reliable = true)
    abstract void clientSay(String words);

    @NetMulticast(reliable = true)
    abstract void multicastSay(String words);

    void serverSay_Implementation(String words) {
      heard.add(words);
    }

    void clientSay_Implementation(String words) {
      heard.add(words);
    }

    void multicastSay_Implementation(String words) {
      heard.add(words);
    }

    @Override
    protected void endPlay(EndReason reason) {
      ended = reason;
      onEnd.run();
    }
  }

  TravelFixture() {
    super(Prop.class);
  }

  final Prop spawn(String name, Actor owner) {
    return world.spawn(Prop.class, owner, prop -> prop.name = name);
  }

  final Prop spawnSurvivor(String name, Actor owner) {
    Prop prop = spawn(name, owner);
    prop.setSurvivesTravel(true);
    return prop;
  }

  /** Has each travel of a world last until its future, the newest of the list, is completed. */
  static List<CompletableFuture<String>> loadSlowly(World slow) {
    List<CompletableFuture<String>> loads = new ArrayList<>();
    slow.onTravel(
        travel -> {
          CompletableFuture<String> load = new CompletableFuture<>();
          loads.add(load);
          travel.waitFor(load);
        });
    return loads;
  }

  final List<PlayerController> recordLoaded() {
    List<PlayerController> loaded = new ArrayList<>();
    world.onPlayerLoaded(loaded::add);
    return loaded;
  }

  static List<String> namesAt(NetClient client) {
    return client.world().actors(Prop.class).stream().map(prop -> prop.name).toList();
  }
}
