package dev.ghostline.archive.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.archive.internal.disk.Disk;
import dev.ghostline.internal.keep.ActorRecord;
import dev.ghostline.internal.platform.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A file for each player. An identity is a user's text, so only its hash is in the path. */
final class DirectoryStore implements PlayerStore {
  /** Over any file that is written, so that a foreign one is not read into memory. */
  private static final int MOST_BYTES = ActorRecord.MOST_BYTES + (1 << 20);

  private final Path directory;

  DirectoryStore(Path directory) {
    this.directory = requireNonNull(directory);
  }

  private Path fileOf(String identity) {
    return directory.resolve(
        HexFormat.of().formatHex(Sha256.digest(identity.getBytes(UTF_8))) + ".save");
  }

  @Override
  public byte @Nullable [] load(String identity) throws IOException {
    Path file = fileOf(identity);
    try {
      if (Files.size(file) > MOST_BYTES) {
        throw new IOException(file + " is over the limit of " + MOST_BYTES + " bytes");
      }
      return Files.readAllBytes(file);
    } catch (NoSuchFileException newPlayer) {
      return null;
    }
  }

  @Override
  public void store(String identity, byte[] things) throws IOException {
    Disk.replace(fileOf(identity), things);
  }
}
