package dev.ghostline.internal.keep;

import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the records of one chunk, as a {@link Capture} wrote them. It does not look into values.
 */
public final class RecordReader {
  private final BitReader in;
  private final List<ClassDescription> classes;
  private long lastId;

  public RecordReader(byte[] chunk, List<ClassDescription> classes) {
    in = new BitReader().wrap(chunk, 0, chunk.length);
    this.classes = classes;
  }

  public boolean hasNext() {
    return in.remaining() > 0;
  }

  /** Throws {@link MalformedException} if there is none. */
  public ActorRecord next() {
    int flags = in.readVar(2 * ActorRecord.DATED - 1);
    MalformedException.check(
        Integer.bitCount(flags & (ActorRecord.PLACED | ActorRecord.LOCAL | ActorRecord.CONTROLLER))
            <= 1,
        "an actor is of two kinds");
    String placedName = (flags & ActorRecord.PLACED) == 0 ? null : Tokens.readText(in);
    Origin origin = (flags & ActorRecord.DATED) == 0 ? null : Origin.read(in);
    Target owner = Target.read(in);
    KeptSettings settings = KeptSettings.read(in);
    List<PartRecord> parts = new ArrayList<>(2);
    for (int number; (number = in.readVar(classes.size())) > 0; ) {
      MalformedException.check(
          parts.size() < ActorRecord.MOST_PARTS,
          "an actor has over " + ActorRecord.MOST_PARTS + " components");
      parts.add(nextPart(classes.get(number - 1)));
    }
    MalformedException.check(
        !parts.isEmpty() && parts.get(0).slot() == PartRecord.ADDED, "a record has no actor");
    return new ActorRecord(flags, placedName, origin, owner, settings, parts);
  }

  private PartRecord nextPart(ClassDescription type) {
    int slot = in.readVar(Integer.MAX_VALUE);
    long step = in.readVar();
    lastId += step == 0 ? 0 : Bits.unzigzag(step - 1);
    byte[] values = in.readSized(ActorRecord.MOST_BYTES);
    MalformedException.check(
        values.length >= PartRecord.headBytes(type), "the values end too early");
    return new PartRecord(type, slot, step == 0 ? 0 : lastId, values);
  }
}
