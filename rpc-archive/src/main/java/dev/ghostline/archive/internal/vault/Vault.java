package dev.ghostline.archive.internal.vault;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.World;
import dev.ghostline.archive.internal.disk.Disk;
import dev.ghostline.archive.internal.save.Custody;
import dev.ghostline.archive.internal.save.Fitting;
import dev.ghostline.archive.internal.save.MigrationRules;
import dev.ghostline.archive.internal.save.Save;
import dev.ghostline.archive.internal.save.SaveReader;
import dev.ghostline.archive.internal.save.SaveWriter;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.archive.storage.Restorable;
import dev.ghostline.archive.storage.SaveInfo;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.keep.Origin;
import dev.ghostline.internal.keep.Restore;
import dev.ghostline.internal.keep.Shelf;
import dev.ghostline.internal.server.ServerLoop;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Scene;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One server's saves. Game thread.
 *
 * <p>An item may pass between the world and a player, so the two must never be stored as of
 * different moments. The world's file is the one commit: it also carries, as a write-ahead log
 * does, every player whose store is behind. Only when it is on the disk are those stored.
 */
public final class Vault {
  public final ServerLoop server;
  public final World world;
  final Shelf shelf;
  public final Roll roll = new Roll(this);
  private final Snapshots snapshots;
  private MigrationRules rules = MigrationRules.NONE;
  private Lanes lanes = Lanes.SHARED;
  private Lanes lookups = Lanes.forLookups();
  private @Nullable SaveInfo restoredFrom;
  private @Nullable SaveSeries series;

  private Vault(World world) {
    this.world = world;
    server = Engine.serverOf(world);
    shelf = Engine.shelfOf(world);
    snapshots = new Snapshots(shelf);
    shelf.onRestored =
        (part, origin) -> {
          if (part.instance instanceof Restorable restorable && !part.isEnding()) {
            restorable.onRestored(infoOf(origin));
          }
        };
  }

  public static SaveInfo infoOf(Origin origin) {
    return new SaveInfo(
        (double) origin.serverMicros() / 1e6,
        Instant.ofEpochMilli(origin.unixMillis()),
        origin.level(),
        origin.version());
  }

  private static Origin originOf(SaveInfo info) {
    return new Origin(
        Math.round(info.serverTime() * 1e6),
        info.writtenAt().toEpochMilli(),
        info.level(),
        info.version());
  }

  public static Vault of(World world) {
    return world.subsystem(Vault.class, Vault::new);
  }

  public void setRules(MigrationRules rules) {
    this.rules = rules;
  }

  public void setExecutor(Executor executor) {
    lanes = new Lanes(executor);
    lookups = lanes;
  }

  public @Nullable SaveInfo restoredFrom() {
    return restoredFrom;
  }

  public void keepPlayers(PlayerStore store) {
    if (roll.isKept() || !server.players().isEmpty()) {
      throw new IllegalStateException(
          "Players' things are kept from before the first joins, and in one store");
    }
    roll.keepIn(store);
    server.gate = roll;
  }

  public SaveSeries startSeries(Path directory, Duration interval, int keep) {
    if (series != null) {
      throw new IllegalStateException("This world has an autosave already");
    }
    lanes.await(keyOf(directory));
    Path newest = SaveSeries.newestIn(directory);
    if (newest != null && restoredFrom == null) {
      read(newest);
    }
    series = new SaveSeries(this, directory, interval, keep);
    return series;
  }

  public @Nullable SaveSeries series() {
    return series;
  }

  /** The same for every way to spell a path, unless that passes a link. */
  static Object keyOf(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /**
   * Beside an autosave it is only a copy, which a restart would not find, so no player is stored.
   */
  public CompletableFuture<Void> write(Path file) {
    return Unstored.failIfAny(write(file, keyOf(file), series == null, () -> {}));
  }

  CompletableFuture<Unstored> write(
      Path file, Object laneKey, boolean commits, Runnable onWritten) {
    shelf.scene.checkMutable();
    Save save;
    try {
      save = capture();
    } catch (IllegalArgumentException | IllegalStateException e) {
      return CompletableFuture.failedFuture(
          new ArchiveException(file + " was not written: " + e.getMessage(), e));
    }
    Roll.Flush flush = commits ? roll.flush() : () -> Unstored.NOBODY;
    return lanes.run(
        List.of(laneKey, this),
        () -> {
          try {
            Disk.replace(file, SaveWriter.encode(save));
          } catch (IOException e) {
            throw new ArchiveException(
                file + " was not written, and the previous save stands: " + e, e);
          }
          onWritten.run();
          return flush.run();
        });
  }

  private Save capture() {
    shelf.scene.lifecycle().checkWhole();
    Set<Entity> ofPlayers = roll.captureAll();
    return snapshots.ofWorld(ofPlayers, roll.carried(), rules.revision());
  }

  Save capturePlayer(List<Entity> things, String identity, Custody custody) {
    return snapshots.ofPlayer(things, identity, custody, rules.revision(), null);
  }

  /** Leaves out what cannot be saved, and tells of it. */
  Save salvagePlayer(
      List<Entity> things, String identity, Custody custody, Consumer<String> onLeftOut) {
    return snapshots.ofPlayer(things, identity, custody, rules.revision(), onLeftOut);
  }

  public void read(Path file) {
    Scene scene = shelf.scene;
    scene.checkMutable();
    if (restoredFrom != null) {
      throw new ArchiveException(
          file
              + " was not read: this world has been restored already, and would have everything"
              + " twice");
    }
    lanes.await(keyOf(file));
    Save save = SaveReader.read(file);
    if (save.custody() != null) {
      throw new ArchiveException(file + " is the save of a player, and not of a world");
    } else if (!save.info().level().equals(world.level())) {
      throw new ArchiveException(
          file
              + " is of the level \""
              + PeerText.escape(save.info().level())
              + "\", and this world is in \""
              + world.level()
              + "\": travel there first");
    } else if (!roll.isEmpty() && !save.players().isEmpty()) {
      throw new ArchiveException(
          file
              + " was not read: it has players' things, and players have been here since. Read it"
              + " before anyone joins");
    }
    Restore restore = rehearse(file.toString(), save, null);
    restoredFrom = save.info();
    roll.recover(save.players());
    scene.lifecycle().whileLinking(() -> save.gone().forEach(scene.placements()::restoreGone));
    restore.link();
    restore.begin();
  }

  /** Throws {@link ArchiveException} unless a save can be restored. It changes nothing. */
  public Restore rehearse(String name, Save save, @Nullable Entity controller) {
    try {
      Restore restore =
          new Restore(shelf, originOf(save.info()), save.info().level().equals(world.level()));
      restore.rehearse(
          Fitting.fit(
              save,
              shelf,
              rules,
              controller == null ? null : shelf.classOf(controller.root.type())),
          controller);
      return restore;
    } catch (RuntimeException e) {
      throw new ArchiveException(name + " was not restored: " + e.getMessage(), e);
    } catch (OutOfMemoryError e) {
      // All that was made so far is garbage now.
      throw new ArchiveException(name + " is too large for this process's heap", e);
    }
  }

  /**
   * Runs a task elsewhere, and hands its result or its failure to the game thread, unless that has
   * closed.
   */
  public <T extends @Nullable Object> void elsewhere(
      Callable<T> task, Consumer<T> onResult, Consumer<Throwable> onFailure) {
    whenDone(lookups.run(List.of(), task), onResult, onFailure);
  }

  public <T extends @Nullable Object> void whenDone(
      CompletionStage<T> stage, Consumer<T> onResult, Consumer<Throwable> onFailure) {
    CompletionStage<?> unused =
        stage.whenComplete(
            (result, error) ->
                server.post(
                    () -> {
                      if (server.isClosed()) {
                        return;
                      } else if (error == null) {
                        onResult.accept(result);
                      } else {
                        onFailure.accept(
                            error instanceof CompletionException
                                ? requireNonNullElse(error.getCause(), error)
                                : error);
                      }
                    }));
  }

  public void report(Throwable error) {
    shelf.scene.errors().report(error);
  }

  public long nowNs() {
    return server.awakeNs;
  }
}
