package dev.ghostline.internal.description;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Ascii;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one build sends.
 *
 * @param version the game's own; empty if it gave none
 * @param sets the game's classes, and then those of each mod
 */
public record Description(String version, List<ClassSet> sets) {
  public static final int MOST_MODS = 256;

  /** Throws {@link IllegalArgumentException} unless this can name a mod. */
  public static String checkMod(String name) {
    if (name.length() > 64 || !Ascii.isMadeOf(name, Ascii.LETTERS + Ascii.DIGITS + "_.-")) {
      throw new IllegalArgumentException(
          "A mod's name has 1 to 64 of the characters A-Z a-z 0-9 _ . -, unlike \""
              + PeerText.escape(name)
              + "\"");
    }
    return name;
  }

  /** The set of a mod, or with an empty name that of the game. */
  public @Nullable ClassSet setOf(String mod) {
    return sets.stream().filter(set -> set.mod().equals(mod)).findFirst().orElse(null);
  }
}
