package dev.ghostline.archive;

import dev.ghostline.World;
import dev.ghostline.archive.internal.vault.SaveSeries;
import dev.ghostline.archive.internal.vault.Vault;
import dev.ghostline.archive.storage.ArchiveException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a server's world in a directory: it restores the newest save there, saves at an interval
 * and as the server closes, and keeps the last few. A save that fails goes to {@code onError}. Game
 * thread.
 */
public final class Autosave {
  private final SaveSeries series;

  private Autosave(SaveSeries series) {
    this.series = series;
  }

  /**
   * Restores the newest save in a directory, unless there is none or the world has been restored
   * already, and begins to save. {@link Saves#infoOf(World)} tells a new world from a restored one.
   *
   * @param keep how many saves stay, at least 1
   * @throws ArchiveException if the newest cannot be restored. An older one is not taken in its
   *     place, since players' things may be newer than that.
   * @throws IllegalStateException if the world has an autosave already
   */
  public static Autosave open(World world, Path directory, Duration interval, int keep) {
    if (keep < 1 || interval.isNegative() || interval.isZero()) {
      throw new IllegalArgumentException(
          "An autosave keeps at least one save and has a positive interval, unlike "
              + keep
              + " and "
              + interval);
    }
    return new Autosave(Vault.of(world).startSeries(directory, interval, keep));
  }

  /**
   * The newest save in a directory, or null. Any thread.
   *
   * @throws ArchiveException if the directory is there and cannot be listed
   */
  public static @Nullable Path newestIn(Path directory) {
    return SaveSeries.newestIn(directory);
  }

  /** Saves now, as {@link Saves#write} does, and starts the interval anew. */
  public CompletableFuture<Void> saveNow() {
    return series.save();
  }

  /**
   * Saves at the end of this tick, or when the disk is free again, once for all who have asked by
   * then. Use it for what players can cause, such as leaving: each {@link #saveNow} captures the
   * whole world.
   *
   * @return completes on the game thread, so that must not wait for it. It fails if the closing
   *     save has been made already.
   */
  public CompletableFuture<Void> saveSoon() {
    return series.checkpoint();
  }
}
