package dev.ghostline.examples.blaster.inspector;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.inspector.Inspector;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;

/**
 * A shooting range under an inspector, whose true figures are known: each player fires at a fixed
 * rate of virtual time. It has a game thread of its own, and stands still until {@link #run}.
 */
final class Range implements AutoCloseable {
  private static final int TICK_RATE = 60;

  @NetClass
  abstract static class Gun extends Actor {
    @Replicated int shots;

    @Server(reliable = true, withValidation = false)
    abstract void fire();

    @Server(reliable = true, withValidation = false)
    abstract void jam(int millis);

    @Server(reliable = true, withValidation = false)
    abstract void reloadFromTheNearestAmmunitionCrate(long crate);

    @Server(reliable = true, withValidation = false, requiresOwnership = false)
    abstract void admire();

    void admire_Implementation() {}

    void fire_Implementation() {
      shots++;
    }

    void jam_Implementation(int millis) {
      long end = System.nanoTime() + millis * 1_000_000L;
      while (System.nanoTime() - end < 0) {
        Thread.onSpinWait();
      }
    }

    void reloadFromTheNearestAmmunitionCrate_Implementation(long crate) {}
  }

  @NetClass
  abstract static class Sight extends ActorComponent {
    @Server(reliable = true, withValidation = false)
    abstract void zoom();

    void zoom_Implementation() {}
  }

  /** {@code label} is what the page calls the player. */
  record Shooter(NetClient client, PlayerController player, Gun gun, int rate, String label) {}

  private static final Schema SCHEMA = Schema.of(Gun.class, Sight.class);

  private final ScheduledExecutorService gameThread = Executors.newSingleThreadScheduledExecutor();
  private final List<Shooter> shooters = new ArrayList<>();
  private final SimulatedGame game;
  private final Inspector inspector;
  private Future<?> running = CompletableFuture.completedFuture(null);
  private int ticks;

  final NetServer server;
  final URI page;

  Range(int port) {
    game =
        get(
            () ->
                new SimulatedGame(
                    new SimulatedNetwork(1),
                    SCHEMA,
                    builder ->
                        builder.preLogin(
                            login ->
                                CompletableFuture.completedFuture(
                                    Admission.admit().withIdentity(login.text())))));
    server = game.server();
    inspector = get(() -> Inspector.attach(server));
    page = inspector.serve(port);
  }

  /** Asks the game thread. */
  <T> T get(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, gameThread).join();
  }

  /** Acts on the game thread, between two ticks. */
  void act(Runnable task) {
    CompletableFuture.runAsync(task, gameThread).join();
  }

  /** Adds a player with a gun. The rate, in calls a second, is 0 or divides 60. */
  Shooter join(String name, int rate) {
    return get(
        () -> {
          NetClient client =
              game.awaitJoin(
                  game.connect(NetClient.builder(SCHEMA).login(name), game.network().open()));
          PlayerController player = game.playerOf(client);
          Gun gun = spawnGun(player, client);
          Shooter shooter =
              new Shooter(client, player, gun, rate, name + " (#" + player.netId() + ")");
          shooters.add(shooter);
          return shooter;
        });
  }

  /** Spawns a gun with a sight, and waits for its owner to have it. Game thread. */
  Gun spawnGun(PlayerController owner, NetClient client) {
    Gun gun = server.world().spawn(Gun.class, owner, each -> each.addComponent(Sight.class));
    game.runUntil(() -> game.copyOf(gun, client) != null);
    return gun;
  }

  /** Game thread. */
  Gun copyOf(Gun gun, Shooter at) {
    return game.copyOf(gun, at.client);
  }

  /**
   * Has a player call a gun that is theirs when they call, and no longer on arrival. Game thread.
   */
  void misfire(Shooter shooter, Gun gun) {
    gun.setOwner(shooter.player);
    game.runUntil(() -> copyOf(gun, shooter) != null && copyOf(gun, shooter).isLocallyOwned());
    copyOf(gun, shooter).reloadFromTheNearestAmmunitionCrate(-1);
    gun.setOwner(null);
    game.runUntil(() -> !copyOf(gun, shooter).isLocallyOwned());
    step();
  }

  private void step() {
    ticks++;
    for (Shooter shooter : shooters) {
      Gun gun = copyOf(shooter.gun, shooter);
      if (gun != null && shooter.rate > 0 && ticks % (TICK_RATE / shooter.rate) == 0) {
        gun.fire();
      }
    }
    game.step();
  }

  /** Plays as fast as it can. */
  void play(int seconds) {
    act(
        () -> {
          for (int i = 0; i < seconds * TICK_RATE; i++) {
            step();
          }
        });
  }

  /** Plays on from now, about as fast as a real game. */
  void run() {
    running = gameThread.scheduleWithFixedDelay(this::step, 0, 1000 / TICK_RATE, MILLISECONDS);
  }

  /** Takes the page away without a last word, as a crash does. */
  @Override
  public void close() {
    if (!gameThread.isShutdown()) {
      running.cancel(false);
      inspector.close();
      act(game::close);
      gameThread.shutdownNow();
    }
  }
}
