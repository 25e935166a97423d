package dev.ghostline.archive.internal.disk;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Replaces files so that a crash leaves either the old one or the new one. Any thread. */
public final class Disk {
  private static final String UNFINISHED = ".part";

  private Disk() {}

  public static void replace(Path file, byte[] bytes) throws IOException {
    // Renaming onto a link would replace the link, and not what it names.
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path directory = requireNonNull(target.getParent());
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    Path part = target.resolveSibling(target.getFileName() + UNFINISHED);
    try {
      try (FileChannel channel =
          FileChannel.open(
              part,
              StandardOpenOption.WRITE,
              StandardOpenOption.CREATE,
              StandardOpenOption.TRUNCATE_EXISTING)) {
        Channels.newOutputStream(channel).write(bytes);
        channel.force(true);
      }
      Files.move(part, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      deleteIfPossible(part);
      throw e;
    }
    force(directory);
  }

  private static void force(Path directory) {
    try (FileChannel channel = FileChannel.open(directory)) {
      channel.force(true);
    } catch (IOException notOnWindows) {
      // There a directory cannot be opened, and the rename is in the file system's journal.
    }
  }

  public static void deleteIfPossible(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException onlyLitter) {
      // The next save tries again.
    }
  }
}
