package dev.ghostline.internal.replication;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The difference of two snapshots of a collection, on the wire. What follows the last edit is kept.
 *
 * <pre>
 * {1 | small(elements kept) | edit} 0
 * edit = 0 small(zigzag(id - last id - 1)) element | 1 0 element: a change | 1 1: a removal
 * element = small(zigzag(bits - the last element's bits)) | the bits
 * </pre>
 */
final class CollectionDelta implements Snapshot.Edits {
  private final BitWriter out;
  private int kept;
  private long lastId;
  private int lastBits;

  private CollectionDelta(BitWriter out) {
    this.out = out;
  }

  static void write(Snapshot base, Snapshot value, BitWriter out) {
    base.editsTo(value, new CollectionDelta(out));
    out.writeBit(false);
  }

  @Override
  public void keep(int count) {
    kept += count;
  }

  @Override
  public void remove(Blob element) {
    beginEdit(0b11, 2);
  }

  @Override
  public void insert(Blob element) {
    beginEdit(0, 1);
    out.writeSmall(Bits.zigzag(element.id - lastId - 1));
    lastId = element.id;
    writeElement(element);
  }

  @Override
  public void change(Blob element) {
    beginEdit(0b01, 2);
    writeElement(element);
  }

  private void beginEdit(int code, int width) {
    out.writeBit(true);
    out.writeSmall(kept);
    out.write(code, width);
    kept = 0;
  }

  private void writeElement(Blob element) {
    out.writeSmall(Bits.zigzag((long) element.bits - lastBits));
    lastBits = element.bits;
    out.copy(element.bytes, 0, element.bits);
  }

  static Snapshot read(Snapshot base, BitReader in, int maxBytes) {
    List<Blob> from = Arrays.asList(base.elements);
    List<Blob> result = new ArrayList<>(from.size() + 4);
    int next = 0;
    long id = 0;
    int bits = 0;
    while (in.readBit()) {
      int kept = in.readSmall(from.size() - next);
      result.addAll(from.subList(next, next + kept));
      next += kept;
      long elementId;
      if (in.readBit()) {
        MalformedException.check(next < from.size(), "an edit is past the end of its collection");
        elementId = from.get(next++).id;
        if (in.readBit()) {
          continue;
        }
      } else {
        id += Bits.unzigzag(in.readSmall()) + 1;
        elementId = id;
      }
      bits += (int) Bits.unzigzag(in.readSmall());
      result.add(Blob.read(elementId, in, bits));
    }
    result.addAll(from.subList(next, from.size()));
    Snapshot snapshot = new Snapshot(result.toArray(new Blob[0]));
    MalformedException.checkStateSize(snapshot.wireBytes, maxBytes);
    return snapshot;
  }
}
