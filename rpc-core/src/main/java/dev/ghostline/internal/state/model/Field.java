package dev.ghostline.internal.state.model;

import dev.ghostline.internal.store.Store;
import dev.ghostline.internal.store.Stored;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.spi.Held;
import dev.ghostline.spi.Property;
import java.util.function.BiPredicate;

/**
 * One property in a {@link PartLayout}. A value of fixed shape is a few integers, its slots. Any
 * other has a journal of its edits.
 *
 * @param at its first slot, or the index of its journal
 * @param slots how many slots it has; 0 if it has a journal
 * @param audience the bits of a part's visibility mask, any of which shows it
 */
@SuppressWarnings("deprecation") // Property is deprecated for games.
public record Field(int index, Property property, Storage storage, int at, int slots, long audience)
    implements BiPredicate<Part, Player> {

  /** How a value is kept between the game and the wire. */
  public enum Storage {
    SLOTS,
    /** The encoding of a string, an array or any other value of variable size. */
    BLOB,
    /** A {@code NetBytes}. */
    BYTES,
    /** A {@code NetList}, {@code NetSet} or {@code NetMap}. */
    ELEMENTS
  }

  /** Asks its {@code visibleTo} method. */
  @Override
  public boolean test(Part part, Player player) {
    return property.isVisibleTo(part.instance, player.controller().root.instance);
  }

  public boolean isShownBy(long mask) {
    return (audience & mask) != 0;
  }

  /** Whether there may be a mask that does not show it. */
  public boolean isConditional() {
    return audience != Audiences.EVERYONE;
  }

  /** Whether it comes with the spawn whatever the mask, and is never taken back. */
  public boolean isInitial() {
    return isShownBy(Audiences.INITIAL);
  }

  /** The collection that this property holds in a part. */
  public Store storeIn(Part part, Held scratch) {
    property.save(part.instance, scratch);
    Object collection = scratch.object;
    scratch.object = null;
    if (collection == null) {
      throw new IllegalStateException(
          property + " is null; give it a collection where it is declared");
    }
    return Stored.storeOf(collection);
  }
}
