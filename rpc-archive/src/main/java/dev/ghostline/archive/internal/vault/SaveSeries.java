package dev.ghostline.archive.internal.vault;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.archive.internal.disk.Disk;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.internal.util.Nanos;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbered saves in a directory, of which the highest is the world's present one. Game thread. */
public final class SaveSeries {
  private static final Pattern NAME = Pattern.compile("world-([0-9]{1,18})\\.save");

  private final Vault vault;
  private final Path directory;
  private final long intervalNs;
  private final int keep;
  private long number;
  private long dueAtNs;
  private CompletableFuture<Unstored> last = CompletableFuture.completedFuture(Unstored.NOBODY);

  /** Those who wait for a save that has not been captured yet. */
  private @Nullable CompletableFuture<Unstored> checkpoint;

  /** Those who hear of their save in a later tick, or else at the close. */
  private final List<CompletableFuture<Unstored>> underWay = new ArrayList<>();

  SaveSeries(Vault vault, Path directory, Duration interval, int keep) {
    this.vault = vault;
    this.directory = directory;
    this.keep = keep;
    intervalNs = Nanos.of(interval);
    NavigableMap<Long, Path> present = list(directory);
    number = present.isEmpty() ? 0 : present.lastKey();
    dueAtNs = vault.nowNs() + intervalNs;
    vault.world.afterTick(this::afterTick);
    vault.server.onClosing.add(this::saveAndWait);
  }

  private static NavigableMap<Long, Path> list(Path directory) {
    NavigableMap<Long, Path> found = new TreeMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
        if (name.matches()) {
          found.put(Long.parseLong(name.group(1)), file);
        }
      }
    } catch (NoSuchFileException newWorld) {
      return found;
    } catch (IOException e) {
      throw new ArchiveException("The saves in " + directory + " cannot be listed: " + e, e);
    }
    return found;
  }

  public static @Nullable Path newestIn(Path directory) {
    NavigableMap<Long, Path> found = list(directory);
    return found.isEmpty() ? null : found.lastEntry().getValue();
  }

  /** A slow disk gets fewer saves, rather than a queue of them. */
  private void afterTick() {
    if (last.isDone() && (checkpoint != null || vault.nowNs() >= dueAtNs)) {
      CompletableFuture<Unstored> waiting = nextCheckpoint();
      checkpoint = null;
      underWay.removeIf(CompletableFuture::isDone);
      underWay.add(waiting);
      vault.whenDone(
          write(),
          unstored -> {
            unstored.firstFailure().ifPresent(vault::report);
            waiting.complete(unstored);
          },
          error -> {
            vault.report(error);
            waiting.completeExceptionally(error);
          });
    }
  }

  /** A save of this tick or a later one, which those who ask together share. */
  public CompletableFuture<Void> checkpoint() {
    return Unstored.failIfAny(nextCheckpoint());
  }

  /** The same for one player, to whom it does not matter if the store fails for others. */
  public CompletableFuture<Void> checkpointFor(String identity) {
    return nextCheckpoint().thenAccept(unstored -> unstored.requireStored(identity));
  }

  private CompletableFuture<Unstored> nextCheckpoint() {
    checkpoint = requireNonNullElse(checkpoint, new CompletableFuture<>());
    return checkpoint;
  }

  public CompletableFuture<Void> save() {
    return Unstored.failIfAny(write());
  }

  private CompletableFuture<Unstored> write() {
    Path file = directory.resolve(String.format(Locale.ROOT, "world-%06d.save", ++number));
    dueAtNs = vault.nowNs() + intervalNs;
    last = vault.write(file, Vault.keyOf(directory), true, this::deleteOld);
    return last;
  }

  private void deleteOld() {
    list(directory).descendingMap().values().stream().skip(keep).forEach(Disk::deleteIfPossible);
  }

  /** After a signal the process ends with the close, whatever threads it has. */
  private void saveAndWait() {
    underWay.add(nextCheckpoint());
    checkpoint =
        CompletableFuture.failedFuture(
            new ArchiveException("The server has closed, and its last save has been captured"));
    try {
      Unstored unstored = write().join();
      unstored.firstFailure().ifPresent(vault::report);
      underWay.forEach(waiting -> waiting.complete(unstored));
    } catch (CompletionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      vault.report(cause);
      underWay.forEach(waiting -> waiting.completeExceptionally(cause));
    }
  }
}
