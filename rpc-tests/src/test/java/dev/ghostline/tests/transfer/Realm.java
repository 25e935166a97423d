package dev.ghostline.tests.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.Transfers;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.collection.NetSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** A server with saves and transfers, and a game of numbered coins that lie in purses. */
final class Realm {
  static final Schema SCHEMA = Schema.of(Purse.class, Coin.class);
  static final byte[] SECRET = "what only the servers of this test know".getBytes(UTF_8);

  /**
   * Coins are both values in a purse and actors that a purse owns, since each can go wrong alone.
   */
  @NetClass
  @Saved
  static class Purse extends Actor {
    @Replicated final NetSet<Integer> coins = new NetSet<>();
    @Replicated String label = "";
  }

  @NetClass
  @Saved
  static class Coin extends Actor {
    @Replicated int number;
  }

  final NetServer server;
  final World world;
  final Autosave autosave;
  final Transfers transfers;

  /** A new world has a chest with the coins {@code firstCoin} to {@code firstCoin + 3}. */
  Realm(NetServer server, Path directory, PlayerStore store, Claims claims, int firstCoin) {
    this.server = server;
    world = server.world();
    PlayerSaves.keep(world, store);
    autosave = Autosave.open(world, directory, Duration.ofSeconds(20), 2);
    transfers = Transfers.open(server, claims, SECRET);
    if (Saves.infoOf(world) == null) {
      Purse chest = world.spawn(Purse.class);
      chest.coins.addAll(List.of(firstCoin, firstCoin + 1));
      world.spawn(Coin.class, chest).number = firstCoin + 2;
      world.spawn(Coin.class, chest).number = firstCoin + 3;
    }
    server.onJoin(
        player -> {
          if (player.pawn() == null) {
            player.possess(
                world.spawn(Purse.class, player, purse -> purse.label = "made on " + firstCoin));
          }
        });
  }

  static NetServer.Builder configure(NetServer.Builder builder) {
    return builder.preLogin(
        login ->
            CompletableFuture.completedFuture(
                Admission.admit("account").withIdentity(login.text())));
  }

  PlayerController player(String identity) {
    return server.players().stream()
        .filter(player -> identity.equals(player.identity()))
        .findAny()
        .orElse(null);
  }

  Purse chest() {
    return world.actors(Purse.class).stream()
        .filter(purse -> purse.owner() == null)
        .findAny()
        .orElseThrow();
  }

  /** Moves those coins between the chest and a player that a test picks. */
  void pass(Actor from, Actor to, IntPredicate picks) {
    for (int coin : List.copyOf(((Purse) from).coins)) {
      if (picks.test(coin)) {
        ((Purse) from).coins.remove(coin);
        ((Purse) to).coins.add(coin);
      }
    }
    world.actors(Coin.class).stream()
        .filter(coin -> coin.owner() == from && picks.test(coin.number))
        .forEach(coin -> coin.setOwner(to));
  }

  static List<Integer> coinsIn(World world) {
    return Stream.concat(
            world.actors(Purse.class).stream().flatMap(purse -> purse.coins.stream()),
            world.actors(Coin.class).stream().map(coin -> coin.number))
        .sorted()
        .toList();
  }
}
