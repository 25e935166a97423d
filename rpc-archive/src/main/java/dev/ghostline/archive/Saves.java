package dev.ghostline.archive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.Saved;
import dev.ghostline.archive.internal.save.SaveReader;
import dev.ghostline.archive.internal.vault.Vault;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.archive.storage.SaveInfo;
import dev.ghostline.internal.keep.Origin;
import dev.ghostline.internal.world.Keeping;
import dev.ghostline.internal.world.Part;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Saves a server's world and restores it. What is saved is marked {@link Saved}. Game thread.
 *
 * <p>The futures fail with an {@link ArchiveException} that names the cause.
 */
public final class Saves {
  private Saves() {}

  /**
   * Captures the world as it is now, and writes it on another thread. Until that is done, the file
   * holds its previous save. Writes to one path land in order, and need no further tick.
   *
   * @return completes on that thread, once the save is on the disk
   * @throws IllegalStateException on a client
   */
  public static CompletableFuture<Void> write(World world, Path file) {
    return Vault.of(world).write(file);
  }

  /**
   * Restores a save, and returns when that is done, so that no tick sees a part of it. It fails,
   * and leaves the world as it was, if the file is unsound or of another level, if today's classes
   * cannot hold it, or if this world has been restored before.
   *
   * @return a future that has completed
   * @throws IllegalStateException on a client
   */
  public static CompletableFuture<Void> read(World world, Path file) {
    Vault vault = Vault.of(world);
    try {
      vault.read(file);
      return CompletableFuture.completedFuture(null);
    } catch (ArchiveException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /**
   * The save that a world was restored from, or null. It is known to the restored actors' hooks.
   */
  public static @Nullable SaveInfo infoOf(World world) {
    return Vault.of(world).restoredFrom();
  }

  /**
   * The save that an actor was restored from, be it the world's or a player's; or null, as on a
   * client and for a placed actor that had not changed. A spawned actor's {@code beginPlay} that
   * spawns or adds what is saved asks this, so as not to do it twice.
   */
  public static @Nullable SaveInfo infoOf(Actor actor) {
    Keeping keeping = Part.of(actor).entity().keepingIfAny();
    return keeping != null && keeping.origin instanceof Origin origin ? Vault.infoOf(origin) : null;
  }

  /**
   * Reads a save only to tell of it, as for a menu or to find its level. Any thread.
   *
   * @throws ArchiveException if it cannot be read
   */
  public static SaveInfo infoOf(Path file) {
    return SaveReader.read(file).info();
  }

  /** Says how older saves become today's. Call it before any is read or written. */
  public static void setMigration(World world, Migration migration) {
    Vault.of(world).setRules(migration.rules);
  }

  /**
   * Has files, stores and claims used on this executor, in place of Ghostline's own threads. With
   * {@code Runnable::run} a simulated game does not depend on the speed of the disk.
   */
  public static void setExecutor(World world, Executor executor) {
    Vault.of(world).setExecutor(requireNonNull(executor));
  }
}
