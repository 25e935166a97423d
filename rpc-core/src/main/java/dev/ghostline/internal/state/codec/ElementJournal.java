package dev.ghostline.internal.state.codec;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Sequence;
import dev.ghostline.internal.world.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The journal of a list, set or map. An edit names its place by the elements kept since the last.
 *
 * <pre>
 * whole   = small(count) | element ...
 * edits   = {1 small(elements kept) (0 element: insert | 1 0 element: change | 1 1: remove)} 0
 * element = 1: as long as the last | 0 small(bits), then the bits
 * </pre>
 */
public final class ElementJournal extends Journal<ElementJournal.Edits> {
  /** About what an edit's place and kind take. */
  private static final int EDIT_BITS = 12;

  /** The edits of one capture, from the front of the collection to its back. */
  static final class Edits extends Journal.Batch {
    final List<ElementEdit> all;

    Edits(List<ElementEdit> all) {
      this.all = all;
    }
  }

  private final Sequence<Element> elements = new Sequence<>();
  private long elementBits;
  private int lastElementBits;

  /** The revision of the journal that it last {@linkplain #follow followed}. */
  private long followedRevision = -1;

  /** An upper bound on what an element takes. */
  public static long bitsOf(Element element) {
    return 1L + Bits.smallSize(element.bits) + element.bits;
  }

  @Override
  public long wholeBits() {
    return elementBits + Bits.smallSize(elements.size());
  }

  @Override
  public void show(Part part, Field field, StateVisitor visitor, boolean lastChange) {
    Edits newest = lastChange ? newestBatch() : null;
    if (newest == null) {
      visitor.onElements(part, field, elements);
    } else {
      visitor.onEdits(part, field, newest.all);
    }
  }

  public int indexOf(Element element) {
    return elements.indexOf(element);
  }

  public void replace(List<Element> all, long stamp) {
    elements.clear();
    elementBits = 0;
    for (Element element : all) {
      elements.add(elements.size(), element);
      elementBits += bitsOf(element);
    }
    replace(stamp);
  }

  /** Applies edits whose indexes never go back, and keeps the list. */
  public void edit(List<ElementEdit> edits, long stamp) {
    Edits batch = new Edits(edits);
    for (ElementEdit edit : edits) {
      Element previous = edit.applyTo(elements);
      long addedBits = edit.element() == null ? 0 : bitsOf(edit.element());
      elementBits += addedBits - (previous == null ? 0 : bitsOf(previous));
      batch.bits += EDIT_BITS + addedBits;
    }
    add(batch, stamp);
  }

  /**
   * Becomes another journal's value, with each element converted. If that is one revision ahead,
   * only its edits are. Nothing changes if the conversion throws.
   */
  public void follow(ElementJournal leader, UnaryOperator<Element> convert) {
    Edits newest = leader.newestBatch();
    if (newest != null && leader.revision() == followedRevision + 1) {
      List<ElementEdit> edits = new ArrayList<>(newest.all.size());
      for (ElementEdit edit : newest.all) {
        Element element = edit.element();
        edits.add(
            new ElementEdit(
                edit.kind(), edit.index(), element == null ? null : convert.apply(element)));
      }
      edit(edits, leader.changedStamp());
    } else {
      List<Element> all = new ArrayList<>(leader.elements.size());
      for (int i = 0; i < leader.elements.size(); i++) {
        all.add(convert.apply(leader.elements.get(i)));
      }
      replace(all, leader.changedStamp());
    }
    followedRevision = leader.revision();
  }

  @Override
  void writeWhole(BitWriter out) {
    lastElementBits = 0;
    out.writeSmall(elements.size());
    for (int i = 0; i < elements.size(); i++) {
      writeElement(out, elements.get(i));
    }
  }

  @Override
  boolean writeBatches(BitWriter out, List<Edits> all, int from, long endBit) {
    lastElementBits = 0;
    for (int i = from; i < all.size(); i++) {
      if (!write(out, all.get(i), endBit)) {
        return false;
      }
    }
    return true;
  }

  private boolean write(BitWriter out, Edits batch, long endBit) {
    int next = -1;
    for (int i = 0; i < batch.all.size(); i++) {
      ElementEdit edit = batch.all.get(i);
      Element element = edit.element();
      // A later batch has changed or removed it again, and the client applies both at once.
      if (edit.kind() == EntryStore.Change.CHANGED && !requireNonNull(element).isListed()) {
        continue;
      }
      if (out.bitLength() + (element == null ? 0L : element.bits) > endBit) {
        return false;
      }
      if (next < 0) {
        beginBatch(out, batch);
        next = 0;
      }
      out.writeBit(true);
      out.writeSmall(edit.index() - next);
      out.writeBit(edit.kind() != EntryStore.Change.ADDED);
      if (edit.kind() != EntryStore.Change.ADDED) {
        out.writeBit(element == null);
      }
      if (element != null) {
        writeElement(out, element);
      }
      next = edit.index() + (element == null ? 0 : 1);
    }
    if (next >= 0) {
      out.writeBit(false);
    }
    return out.bitLength() <= endBit;
  }

  private void writeElement(BitWriter out, Element element) {
    out.writeBit(element.bits == lastElementBits);
    if (element.bits != lastElementBits) {
      out.writeSmall(element.bits);
      lastElementBits = element.bits;
    }
    out.copy(element.bytes, 0, element.bits);
  }
}
