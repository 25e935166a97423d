package dev.ghostline.examples.raft.hosting;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.World;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Transfers;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.examples.raft.rules.Sailor;
import dev.ghostline.examples.raft.rules.Whirlpool;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Makes a sea last: its autosave, its sailors' saves, and the passage to another. */
public final class Logbook {
  private static final Duration INTERVAL = Duration.ofSeconds(20);
  private static final int SAVES_KEPT = 3;
  private static final double SECONDS_BETWEEN_TRIES = 3;

  private Logbook() {}

  /** Restores a sea from a directory, if it is there, and keeps it there from now on. */
  public static void open(World world, Path directory) {
    PlayerSaves.keep(world, PlayerStore.inDirectory(directory.resolve("sailors")));
    Autosave.open(world, directory, INTERVAL, SAVES_KEPT);
  }

  /** Gives each of two seas a whirlpool that leads to the other. Both are in this process. */
  public static void connect(NetServer one, NetServer other, Consumer<String> log) {
    Claims claims = Claims.inMemory();
    byte[] secret = new byte[32];
    new SecureRandom().nextBytes(secret);
    lead(one, other, Transfers.open(one, claims, secret), log);
    lead(other, one, Transfers.open(other, claims, secret), log);
  }

  private static void lead(
      NetServer from, NetServer to, Transfers transfers, Consumer<String> log) {
    Whirlpool whirlpool = from.world().spawn(Whirlpool.class);
    Set<PlayerController> asked = new HashSet<>();
    whirlpool.every(
        0.2,
        () -> {
          for (PlayerController player : from.players()) {
            if (player.pawn() instanceof Sailor sailor
                && sailor.isInWhirlpool()
                && asked.add(player)) {
              CompletableFuture<Void> unused =
                  transfers
                      .send(player, (InetSocketAddress) to.localAddress(), to.serverIdentity())
                      .whenComplete(
                          (moved, error) -> {
                            if (error != null) {
                              log.accept(requireNonNullElse(error.getCause(), error).getMessage());
                            }
                            whirlpool.after(SECONDS_BETWEEN_TRIES, () -> asked.remove(player));
                          });
            }
          }
        });
  }
}
