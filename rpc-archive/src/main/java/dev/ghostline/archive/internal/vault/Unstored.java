package dev.ghostline.archive.internal.vault;

import dev.ghostline.archive.storage.ArchiveException;
import java.util.Map;
import java.util.Optional;

/** The players for whom the store failed, after a save of the world had reached the disk. */
record Unstored(Map<String, ArchiveException> failureByIdentity) {
  static final Unstored NOBODY = new Unstored(Map.of());

  Optional<ArchiveException> firstFailure() {
    return failureByIdentity.values().stream().findFirst();
  }

  void requireNobody() {
    firstFailure()
        .ifPresent(
            failure -> {
              throw failure;
            });
  }

  void requireStored(String identity) {
    ArchiveException failure = failureByIdentity.get(identity);
    if (failure != null) {
      throw failure;
    }
  }
}
