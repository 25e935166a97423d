package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Sequence;
import java.util.ArrayList;
import java.util.List;

/** A client's copy of an {@link ElementJournal}, and the edits that the game has yet to see. */
public final class ElementCopy extends JournalCopy {
  public final ArrayList<ElementEdit> unseen = new ArrayList<>(0);

  /** Set for a set or a map, which can grow only at its end. */
  public boolean appendsOnly;

  private final Sequence<Element> elements = new Sequence<>();
  private long elementBits;
  private int lastElementBits;
  private int unseenBefore;

  /** Only to read. */
  public Sequence<Element> elements() {
    return elements;
  }

  /** Becomes these elements, by few edits. */
  public void become(List<Element> wanted) {
    List<Element> present = new ArrayList<>(elements.size());
    for (int i = 0; i < elements.size(); i++) {
      present.add(elements.get(i));
    }
    ElementDiff.between(present, wanted, appendsOnly, this::make);
  }

  @Override
  void begin() {
    lastElementBits = 0;
    unseenBefore = unseen.size();
  }

  @Override
  boolean finish(int mostBytes) {
    // Not sooner: a change that a later batch repeats is left out, even one that made room.
    MalformedException.checkStateSize(elementBits / Byte.SIZE, mostBytes);
    return unseen.size() > unseenBefore;
  }

  @Override
  void readWhole(BitReader in, int mostBytes) {
    List<Element> wanted = new ArrayList<>();
    for (int left = in.readSmall(in.remaining()); left > 0; left--) {
      wanted.add(readElement(in));
    }
    become(wanted);
  }

  @Override
  void readBatch(BitReader in, boolean isNew, int mostBytes) {
    for (long next = 0; in.readBit(); ) {
      long index = next + in.readSmall(Integer.MAX_VALUE);
      EntryStore.Change kind =
          !in.readBit()
              ? EntryStore.Change.ADDED
              : in.readBit() ? EntryStore.Change.REMOVED : EntryStore.Change.CHANGED;
      Element element = kind == EntryStore.Change.REMOVED ? null : readElement(in);
      if (isNew) {
        MalformedException.check(
            kind == EntryStore.Change.ADDED
                ? index == elements.size() || (index < elements.size() && !appendsOnly)
                : index < elements.size(),
            "an edit has no place in its collection");
        make(new ElementEdit(kind, (int) index, element));
      }
      next = index + (element == null ? 0 : 1);
    }
  }

  /** Makes an edit, whose element must be in no sequence yet. */
  public void make(ElementEdit edit) {
    Element previous = edit.applyTo(elements);
    elementBits +=
        (edit.element() == null ? 0 : 1L + edit.element().bits)
            - (previous == null ? 0 : 1L + previous.bits);
    unseen.add(edit);
  }

  private Element readElement(BitReader in) {
    if (!in.readBit()) {
      lastElementBits = in.readSmall(in.remaining());
    }
    int bits = lastElementBits;
    MalformedException.check(bits <= in.remaining(), "the data ends too early");
    byte[] bytes = new byte[Bits.bytes(bits)];
    in.readBytes(bytes, 0, bits / Byte.SIZE);
    if (bits % Byte.SIZE != 0) {
      bytes[bits / Byte.SIZE] = (byte) in.read(bits % Byte.SIZE);
    }
    return new Element(bytes, bits);
  }
}
