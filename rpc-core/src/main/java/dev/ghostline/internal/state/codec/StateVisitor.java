package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.Sequence;
import dev.ghostline.internal.world.Part;
import java.util.List;

/**
 * Is shown the encoded values of properties, with none of the wire's framing. An array or a
 * sequence is valid only during the call.
 */
public interface StateVisitor {
  /** The field's slots lie in the array from an index on, {@code stride} apart. */
  void onSlots(Part part, Field field, long[] slots, int from, int stride);

  void onBytes(Part part, Field field, byte[] bytes, int bits);

  void onElements(Part part, Field field, Sequence<Element> elements);

  /** These lead from the elements that it was last shown to the present ones. */
  void onEdits(Part part, Field field, List<ElementEdit> edits);

  /** A client may no longer see the field. */
  void onHidden(Part part, Field field);
}
