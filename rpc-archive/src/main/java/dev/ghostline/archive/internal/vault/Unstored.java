package dev.ghostline.archive.internal.vault;

import dev.ghostline.archive.storage.ArchiveException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The players for whom the store failed, after a save of the world had reached the disk. */
record Unstored(Map<String, ArchiveException> failureByIdentity) {
  static final Unstored NOBODY = new Unstored(Map.of());

  Optional<ArchiveException> firstFailure() {
    return failureByIdentity.values().stream().findFirst();
  }

  /** Not a dependent stage, whose failure a game would get wrapped in another exception. */
  static CompletableFuture<Void> failIfAny(CompletableFuture<Unstored> save) {
    CompletableFuture<Void> whole = new CompletableFuture<>();
    CompletableFuture<?> unused =
        save.whenComplete(
            (unstored, error) -> {
              Optional<? extends Throwable> failure =
                  error != null ? Optional.of(error) : unstored.firstFailure();
              failure.ifPresentOrElse(whole::completeExceptionally, () -> whole.complete(null));
            });
    return whole;
  }

  void requireStored(String identity) {
    ArchiveException failure = failureByIdentity.get(identity);
    if (failure != null) {
      throw failure;
    }
  }
}
