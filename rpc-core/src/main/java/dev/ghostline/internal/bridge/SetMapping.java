package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.ClassSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The game's classes, or one mod's, in an older build and in the present one. Immutable. */
public final class SetMapping {
  public final ClassSet older;
  private final @Nullable ClassMapping[] byPresentId;

  SetMapping(ClassSet older, ClassSet present, List<String> problems) {
    this.older = older;
    int[] olderOf = Pairing.byName(present.classes(), older.classes(), ClassDescription::name);
    byPresentId = new ClassMapping[olderOf.length];
    for (int id = 0; id < olderOf.length; id++) {
      if (olderOf[id] >= 0) {
        byPresentId[id] =
            new ClassMapping(
                older.classes().get(olderOf[id]), olderOf[id], present.classes().get(id), problems);
      }
    }
  }

  /** Maps a set to itself. */
  public static SetMapping identity(ClassSet set) {
    return new SetMapping(set, set, new ArrayList<>());
  }

  /** Null if the older build lacks that class of the present one. */
  public @Nullable ClassMapping ofPresentClass(int id) {
    return byPresentId[id];
  }
}
