package dev.ghostline.archive.internal.replay.format;

import dev.ghostline.archive.internal.replay.model.Refusal;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.internal.io.MalformedException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts what goes wrong in reading a replay into the words of an {@link ArchiveException}. */
public final class ReplayErrors {
  private ReplayErrors() {}

  /** {@code name} starts a sentence, as in "The replay match.replay". */
  public static <T extends @Nullable Object> T explained(String name, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (RuntimeException error) {
      throw explain(name, error);
    }
  }

  /** Anything that is not the replay's fault is returned as it is. */
  public static RuntimeException explain(String name, RuntimeException error) {
    if (error instanceof MalformedException) {
      return new ArchiveException(name + " is damaged: " + error.getMessage());
    }
    if (error instanceof Refusal) {
      return new ArchiveException(name + " " + error.getMessage());
    }
    if (error instanceof UncheckedIOException) {
      return new ArchiveException(name + " cannot be read: " + error.getCause(), error);
    }
    return error;
  }
}
