package dev.ghostline.net;

import dev.ghostline.internal.platform.Ascii;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What a client was built from. It is the client's word, and proves nothing.
 *
 * @param version that of its schema, as the server knows it; empty if that has none
 * @param schemaHash its {@code Schema.hash()}
 * @param isOlder whether that is not the server's own, but one that it also accepts
 * @param mods the names of those that both ends have, in order
 */
public record ClientBuild(String version, long schemaHash, boolean isOlder, Set<String> mods) {
  /** Copies the set. */
  public ClientBuild {
    mods = Collections.unmodifiableSet(new TreeSet<>(mods));
  }

  /** As in {@code 1.4 (older) + maps}. The hash stands in for a missing version. */
  @Override
  public String toString() {
    return (version.isEmpty() ? Ascii.hex(schemaHash, 16) : version)
        + (isOlder ? " (older)" : "")
        + mods.stream().map(mod -> " + " + mod).collect(Collectors.joining());
  }
}
