package dev.ghostline.archive.internal.save;

import dev.ghostline.archive.storage.SaveInfo;
import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.keep.ActorRecord;
import dev.ghostline.internal.keep.RecordReader;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that a file holds. Immutable.
 *
 * @param revision the highest of the migration that its server had
 * @param classes in the order of their numbers
 * @param mods the mod of each class that is in one
 * @param chunks runs of whole records of actors
 * @param gone the names of the placed actors that were destroyed
 * @param players in a world's save, those whose store may not have their present things yet
 * @param identity empty, unless these are a player's things
 * @param custody null, unless these are a player's things
 */
public record Save(
    SaveInfo info,
    int revision,
    List<ClassDescription> classes,
    Map<String, String> mods,
    List<byte[]> chunks,
    List<String> gone,
    List<Save> players,
    String identity,
    @Nullable Custody custody) {

  public Save with(Custody other) {
    boolean hasThings = other.state() == Custody.State.HERE || other.state() == Custody.State.HELD;
    return hasThings
        ? new Save(info, revision, classes, mods, chunks, gone, players, identity, other)
        : new Save(info, 0, List.of(), Map.of(), List.of(), gone, players, identity, other);
  }

  public void forEachRecord(Consumer<ActorRecord> action) {
    chunks.forEach(chunk -> forEachRecord(chunk, classes, action));
  }

  static void forEachRecord(
      byte[] chunk, List<ClassDescription> classes, Consumer<ActorRecord> action) {
    for (RecordReader records = new RecordReader(chunk, classes); records.hasNext(); ) {
      action.accept(records.next());
    }
  }
}
