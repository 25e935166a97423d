package dev.ghostline;

import dev.ghostline.internal.platform.Backports;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which builds a server takes beside its own, as hashes that a list of sessions can carry.
 *
 * @param olderHashes the {@link Schema#hash()} of each build that it also accepts
 * @param requiredMods for each mod that it requires, the hashes of the versions that it accepts
 */
public record AcceptedBuilds(Set<Long> olderHashes, List<Set<Long>> requiredMods) {
  /** Those of a server that takes only its own build, and requires no mod. */
  public static final AcceptedBuilds NONE = new AcceptedBuilds(Set.of(), List.of());

  /** Copies the collections. */
  public AcceptedBuilds {
    olderHashes = sorted(olderHashes);
    requiredMods = requiredMods.stream().map(AcceptedBuilds::sorted).collect(Backports.toList());
  }

  private static Set<Long> sorted(Set<Long> hashes) {
    return Collections.unmodifiableSet(new TreeSet<>(hashes));
  }

  /** Whether a schema has every required mod, in a version that is accepted. */
  public boolean hasRequiredMods(Schema schema) {
    return requiredMods.stream()
        .noneMatch(versions -> Collections.disjoint(versions, schema.types.modHashes()));
  }
}
