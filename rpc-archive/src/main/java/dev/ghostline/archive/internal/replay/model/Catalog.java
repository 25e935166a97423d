package dev.ghostline.archive.internal.replay.model;

import dev.ghostline.internal.description.ClassSet;
import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.io.BitReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The classes of the build that made a recording: the game's, then those of each mod. Immutable.
 */
public final class Catalog {
  public final Description description;
  public final List<ClassLayout> classes;

  /**
   * Null for a file. Otherwise the mods that a client shares with the server that streams to it.
   */
  public final @Nullable Set<String> sharedMods;

  public Catalog(Description description) {
    this(description, null);
  }

  public Catalog(Description description, @Nullable Set<String> sharedMods) {
    this.description = description;
    this.sharedMods = sharedMods;
    List<ClassLayout> all = new ArrayList<>();
    for (ClassSet set : description.sets()) {
      set.classes().forEach(type -> all.add(new ClassLayout(all.size(), type)));
    }
    classes = List.copyOf(all);
  }

  /** The mod of each class, by its number; empty for the game's own. */
  public List<String> modsOfClasses() {
    return description.sets().stream()
        .flatMap(set -> set.classes().stream().map(type -> set.mod()))
        .toList();
  }

  public ClassLayout read(BitReader in) {
    return classes.get(in.readVar(classes.size() - 1));
  }
}
