package dev.ghostline.internal.keep;

import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.world.Part;

/**
 * An actor or a component as it was kept.
 *
 * <pre>
 * part   = var class, from 1 | var slot | var id | sized values
 * values = a bit for each member that is left out, filled up to a byte | the other members
 * </pre>
 *
 * @param slot {@link #ADDED}, or for one that is built in, as {@link #slotOf} gives it
 * @param savedId 0 for a part of the level
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PartRecord(ClassDescription type, int slot, long savedId, byte[] values) {
  /** The slot of an actor, and of a component that was added to it later. */
  public static final int ADDED = 0;

  static int slotOf(Part part, boolean removed) {
    return part.serial() > 0 && part.isBuiltIn()
        ? 1 + 2 * part.ordinal() + (removed ? 1 : 0)
        : ADDED;
  }

  public boolean isRemoved() {
    return slot != ADDED && slot % 2 == 0;
  }

  int ordinal() {
    return (slot - 1) / 2;
  }

  /** Where the first member begins. */
  public static int headBytes(ClassDescription type) {
    return Bits.bytes(type.properties().size());
  }

  public boolean has(int member) {
    return (values[member >>> 3] >>> (member & 7) & 1) == 0;
  }
}
