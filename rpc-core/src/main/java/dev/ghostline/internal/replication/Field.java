package dev.ghostline.internal.replication;

import dev.ghostline.annotation.Condition;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.spi.Property;
import java.util.function.BiPredicate;

/**
 * One property in a {@link Layout}. A value of fixed shape has integer slots; any other has a blob.
 *
 * @param part the index of its actor or component among the entity's parts
 * @param index its index among that part's properties
 * @param at its first slot, or its blob
 * @param slots how many slots it has; 0 if it has a blob
 * @param audience the one bit of a visibility mask that shows it
 */
record Field(int part, int index, Property property, int at, int slots, long audience)
    implements BiPredicate<Part, Player> {
  /** Asks its {@code visibleTo} method. */
  @Override
  public boolean test(Part owner, Player player) {
    return property.isVisibleTo(owner.instance, player.controller().root.instance);
  }

  boolean isBlob() {
    return slots == 0;
  }

  boolean isCollection() {
    return property.kind() == Property.Kind.COLLECTION;
  }

  /** Whether it comes with the spawn whatever the mask, and is never taken back. */
  boolean isInitial() {
    return property.condition() == Condition.INITIAL_ONLY
        || property.condition() == Condition.INITIAL_OR_OWNER;
  }

  boolean differs(Version first, Version second) {
    if (isBlob()) {
      return !Blob.same(first.blobs[at], second.blobs[at]);
    }
    for (int slot = at; slot < at + slots; slot++) {
      if (first.slots[slot] != second.slots[slot]) {
        return true;
      }
    }
    return false;
  }

  /** Copies its value to where another field of the same property has it. */
  void copy(Version from, Field target, Version to) {
    if (isBlob()) {
      to.blobs[target.at] = from.blobs[at];
    } else {
      System.arraycopy(from.slots, at, to.slots, target.at, slots);
    }
  }
}
