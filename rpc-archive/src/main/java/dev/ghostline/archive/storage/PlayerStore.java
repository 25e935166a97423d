package dev.ghostline.archive.storage;

import dev.ghostline.PlayerController;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where players' things lie between their visits, such as a table of the game's own database. The
 * methods may block, and run on other threads than the game's, several at once.
 *
 * <p>Each world needs a store of its own: one that moves a player away notes that in their entry.
 */
public interface PlayerStore {
  /** What was last stored for an {@linkplain PlayerController#identity() identity}, or null. */
  byte @Nullable [] load(String identity) throws IOException;

  /** Replaces an entry as a whole, and returns when that would outlast a crash. */
  void store(String identity, byte[] things) throws IOException;

  /** A file for each player, named by the SHA-256 of their identity. */
  static PlayerStore inDirectory(Path directory) {
    return new DirectoryStore(directory);
  }
}
