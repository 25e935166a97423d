package dev.ghostline.archive.internal.vault;

import java.util.Set;
import java.util.stream.Stream;

/** Goes with the failure of a save whose world is on the disk, and says whom the store lacks. */
final class Unstored extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Set<String> identities;

  Unstored(Set<String> identities) {
    super("The store failed for " + identities.size() + " of the players", null, false, false);
    this.identities = identities;
  }

  /** Whether a save that failed has stored the world and this player all the same. */
  static boolean spares(Throwable failure, String identity) {
    return Stream.of(failure.getSuppressed())
        .anyMatch(note -> note instanceof Unstored others && !others.identities.contains(identity));
  }
}
