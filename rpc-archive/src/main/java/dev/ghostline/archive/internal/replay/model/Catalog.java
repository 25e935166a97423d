package dev.ghostline.archive.internal.replay.model;

import dev.ghostline.internal.description.ClassSet;
import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.io.BitReader;
import java.util.ArrayList;
import java.util.List;

/**
 * The classes of the build that made a recording: the game's, then those of each mod. Immutable.
 */
public final class Catalog {
  public final Description description;
  public final List<ClassLayout> classes;

  public Catalog(Description description) {
    this.description = description;
    List<ClassLayout> all = new ArrayList<>();
    for (ClassSet set : description.sets()) {
      set.classes().forEach(type -> all.add(new ClassLayout(all.size(), type)));
    }
    classes = List.copyOf(all);
  }

  public ClassLayout read(BitReader in) {
    return classes.get(in.readVar(classes.size() - 1));
  }
}
