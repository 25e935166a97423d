package dev.ghostline.internal.description;

import dev.ghostline.internal.io.Hashing;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The classes of the game itself, or those of one mod, in the order of their numbers.
 *
 * @param mod empty for the game itself
 */
public record ClassSet(String mod, List<ClassDescription> classes) {
  /**
   * Every search for sessions matches this hash, so with the version in it none finds another's.
   */
  public long hash(int protocolVersion) {
    return Hashing.of(
        (mod.isEmpty() ? "protocol " + protocolVersion : "mod " + mod)
            + "\n\n"
            + classes.stream()
                .map(ClassDescription::signature)
                .collect(Collectors.joining("\n\n")));
  }

  /** The classes that its members' references name. */
  public Set<String> referenced() {
    Set<String> names = new HashSet<>();
    classes.forEach(type -> type.addReferenced(names));
    return names;
  }
}
