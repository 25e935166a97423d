package dev.ghostline.internal.keep;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Keeping;
import dev.ghostline.internal.world.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes actors as {@linkplain ActorRecord records}, on the game thread. What it has finished
 * belongs to no game object, so any thread may go on with it.
 */
public final class Capture {
  /** Small enough that no array is large for the garbage collector. */
  private static final int CHUNK_BYTES = 128 << 10;

  /**
   * What a salvage fills. The rest of the limit is for the frame of the record that is open then.
   */
  private static final int SALVAGE_BYTES = ActorRecord.MOST_BYTES - (2 << 20);

  /** The classes that the records name, in the order of their numbers. */
  public final List<ClassDescription> classes = new ArrayList<>();

  /** Each holds whole records. */
  public final List<byte[]> chunks = new ArrayList<>();

  private final Shelf shelf;
  private final ExactWriter writer;
  private final BitWriter out;

  /** By a class's index: its number here plus one, or 0 while it has none. */
  private int[] numbers = {};

  /** An id is written as its distance from the one before it in the chunk, which is usually 1. */
  private long lastId;

  private final @Nullable ExactReader rehearsal;

  /** Whether the record being written says more than its level does. */
  private boolean differs;

  /** Hears of what is left out. While it is null, that is thrown. */
  private @Nullable Consumer<String> onLoss;

  /**
   * A capture whose records are restored together.
   *
   * @param isRestoredWith whether an entity is sure to be there then. Null if nothing need be
   *     checked.
   */
  public Capture(Shelf shelf, @Nullable Predicate<Entity> isRestoredWith) {
    this.shelf = shelf;
    writer = new ExactWriter(shelf);
    out = writer.bytes;

    rehearsal =
        isRestoredWith == null
            ? null
            : new ExactReader(
                target -> {
                  Part part = new Resolver(shelf, true).resolve(target);
                  return part != null
                          && (target instanceof Target.Placed
                              || (isRestoredWith.test(part.entity())
                                  && shelf.classOf(part.type()).isSaved))
                      ? part
                      : null;
                });
  }

  /**
   * Adds an entity, unless it is placed and just as its level made it.
   *
   * @throws IllegalArgumentException with the name of a member whose value cannot be kept
   */
  public void add(Entity entity) {
    int start = out.bitLength();
    long idBefore = lastId;
    Keeping keeping = entity.keepingIfAny();
    boolean isClient = shelf.scene.isClient();
    int flags = isClient ? 0 : flagsOf(entity);
    Target owner = isClient ? null : shelf.ownerOf(entity);
    int settings = isClient ? 0 : entity.exposure.changed();
    differs = flags != 0 || owner != null || settings != 0;
    ActorRecord.writeHead(out, flags, entity.placedName(), null, owner);
    KeptSettings.write(out, entity.exposure, settings);
    long[][] levelValues = keeping == null ? null : keeping.levelValues;
    for (Part part = entity.root; part != null; part = part.next()) {
      KeptClass type = shelf.classOf(part.type());
      if (part == entity.root
          || (!part.isEnding() && (isClient ? part.isBuiltIn() : type.isSaved))) {
        writePart(
            part,
            type,
            levelValues == null || part.serial() >= levelValues.length
                ? null
                : levelValues[part.serial()]);
      }
    }
    if (keeping != null) {
      keeping.removedParts.forEach(this::writeRemoved);
    }
    if (differs) {
      endRecord(start, entity);
    } else {
      out.truncate(start);
      lastId = idBefore;
    }
  }

  /** Adds as much of some entities as can be kept, and as fits the limit of one record. */
  public void salvage(List<Entity> entities, Consumer<String> onLeftOut) {
    onLoss = onLeftOut;
    for (Entity entity : entities) {
      if (isFull()) {
        onLeftOut.accept(entity + " is over the limit of size");
      } else {
        add(entity);
      }
    }
  }

  private boolean isFull() {
    return chunks.stream().mapToLong(chunk -> chunk.length).sum() + out.byteLength()
        > SALVAGE_BYTES;
  }

  /** Adds what was kept of a placed actor that is not loaded. */
  public void add(ActorRecord record) {
    int start = out.bitLength();
    ActorRecord.writeHead(
        out, record.flags(), record.placedName(), record.origin(), record.owner());
    record.settings().write(out);
    for (PartRecord part : record.parts()) {
      int valuesAt = beginPart(shelf.classOf(part), part.slot(), part.savedId());
      out.writeBytes(part.values(), 0, part.values().length);
      endPart(valuesAt);
    }
    endRecord(start, requireNonNull(record.placedName()));
  }

  private static int flagsOf(Entity entity) {
    return (entity.isLocal() ? ActorRecord.LOCAL : 0)
        | (entity.isPossessed() ? ActorRecord.POSSESSED : 0)
        | (entity.wantsAutonomy() ? ActorRecord.AUTONOMOUS : 0)
        | (entity.endsWithOwner() ? ActorRecord.ENDS_WITH_OWNER : 0)
        | (entity.isController() ? ActorRecord.CONTROLLER : 0);
  }

  private void writePart(Part part, KeptClass type, long @Nullable [] levelValues) {
    int valuesAt = beginPart(type, PartRecord.slotOf(part, false), shelf.savedIdOf(part));
    writeHead(type, 0);
    differs |= levelValues == null;
    // A controller whose class is not saved is there only to be named.
    boolean isBare = !type.isSaved && part.entity().isController();
    for (int i = 0; i < type.fields.length; i++) {
      int from = out.byteLength();
      if (isBare
          || !writeField(part, type.fields[i], from)
          || (levelValues != null && levelValues[i] == hash(out.array(), from, out.byteLength()))) {
        out.truncate(from * Byte.SIZE);
        out.array()[valuesAt + (i >>> 3)] |= (byte) (1 << (i & 7));
      } else {
        differs = true;
      }
    }
    endPart(valuesAt);
  }

  /** Returns false if a salvage must do without it. */
  private boolean writeField(Part part, KeptField field, int from) {
    try {
      writer.hasNamedActor = false;
      field.write(part.instance, writer);
      if (writer.hasNamedActor && field.hasReferenceInRecord && rehearsal != null) {
        field.rehearse(null, rehearsal.over(out.array(), from, out.byteLength() - from));
      }
      if (onLoss != null && isFull()) {
        throw new IllegalArgumentException("it is over the limit of size");
      }
      return true;
    } catch (RuntimeException e) {
      String problem = field.property + " of " + part + " cannot be kept: " + Shelf.causeOf(e);
      if (onLoss == null) {
        throw new IllegalArgumentException(problem, e);
      }
      writer.reset();
      onLoss.accept(problem);
      return false;
    }
  }

  private void writeRemoved(Part part) {
    KeptClass type = shelf.classOf(part.type());
    int valuesAt = beginPart(type, PartRecord.slotOf(part, true), 0);
    writeHead(type, 0xFF);
    endPart(valuesAt);
    differs = true;
  }

  private void writeHead(KeptClass type, int leftOut) {
    for (int left = type.fields.length; left > 0; left -= Byte.SIZE) {
      out.writeWord(leftOut, Byte.SIZE);
    }
  }

  /** Returns where its values begin. */
  private int beginPart(KeptClass type, int slot, long savedId) {
    if (type.index >= numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * type.index + 1);
    }
    if (numbers[type.index] == 0) {
      classes.add(type.description);
      numbers[type.index] = classes.size();
    }
    out.writeVar(numbers[type.index]);
    out.writeVar(slot);
    out.writeVar(savedId == 0 ? 0 : Bits.zigzag(savedId - lastId) + 1);
    lastId = savedId == 0 ? lastId : savedId;
    out.writeWord(0, Byte.SIZE);
    return out.byteLength();
  }

  /** One byte was left for the length, and few parts need more. */
  private void endPart(int valuesAt) {
    int length = out.byteLength() - valuesAt;
    if (length < 0x80) {
      out.array()[valuesAt - 1] = (byte) length;
    } else {
      byte[] values = Arrays.copyOfRange(out.array(), valuesAt, valuesAt + length);
      out.truncate((valuesAt - 1) * Byte.SIZE);
      out.writeSized(values);
    }
  }

  private void endRecord(int startBit, Object actor) {
    out.writeVar(0);
    int bytes = (out.bitLength() - startBit) / Byte.SIZE;
    if (bytes > ActorRecord.MOST_BYTES) {
      throw new IllegalArgumentException(
          actor
              + " cannot be kept: its "
              + bytes
              + " bytes are over the limit of "
              + ActorRecord.MOST_BYTES);
    }
    if (out.byteLength() >= CHUNK_BYTES) {
      finish();
    }
  }

  /** Ends the last chunk. */
  public Capture finish() {
    if (out.byteLength() > 0) {
      chunks.add(out.toByteArray());
      out.clear();
      lastId = 0;
    }
    return this;
  }

  /** The record of one entity, or null if there is nothing to keep. */
  @Nullable ActorRecord take(Entity entity) {
    add(entity);
    finish();
    if (chunks.isEmpty()) {
      return null;
    }
    byte[] chunk = chunks.remove(0);
    return new RecordReader(chunk, classes).next();
  }

  /**
   * A hash of each of a part's values. One that cannot be written has 0, and so counts as changed.
   */
  long[] hashValues(Part part) {
    KeptField[] fields = shelf.classOf(part.type()).fields;
    long[] hashes = new long[fields.length];
    for (int i = 0; i < fields.length; i++) {
      try {
        fields[i].write(part.instance, writer);
        hashes[i] = hash(out.array(), 0, out.byteLength());
      } catch (RuntimeException reportedWhenKept) {
        writer.reset();
      }
      out.clearAndShrink();
    }
    return hashes;
  }

  /** FNV-1a, of 64 bits. */
  private static long hash(byte[] bytes, int from, int to) {
    long hash = 0xCBF29CE484222325L;
    for (int i = from; i < to; i++) {
      hash = (hash ^ (bytes[i] & 0xFF)) * 0x100000001B3L;
    }
    return hash;
  }
}
