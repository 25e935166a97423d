package dev.ghostline.internal.state.codec;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.platform.Words;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.store.Ranges;
import dev.ghostline.internal.world.Part;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The journal of a {@code NetBytes}, or of the encoding of a string, an array or the like.
 *
 * <pre>
 * whole = var bits | 0 the bytes | 1 var length, that many bytes of raw deflate
 * edits = unused bits of the last byte:3 | shifts:1
 *         | {1 small(bytes kept) small(bytes added) small(bytes removed): if it shifts | the added bytes} 0
 * </pre>
 *
 * Edits that shift nothing overwrite as many bytes as they add.
 */
public final class ByteJournal extends Journal<ByteJournal.Patch> {
  private static final byte[] NOTHING = {};

  /** About what a splice takes beside its bytes. */
  private static final int SPLICE_BITS = 24;

  /** What a whole value takes at most beside its bytes. */
  private static final int HEADER_BITS = 48;

  /** The splices of one capture. */
  static final class Patch extends Journal.Batch {
    /** Three numbers for each: the bytes kept since the last, removed, and added. */
    int[] splices = {};

    /** The added bytes of all, end to end. */
    byte[] added = NOTHING;

    int resultBits;
    boolean shifts;
  }

  private final boolean compresses;
  private byte[] bytes = NOTHING;
  private int bits;

  /** The present bytes compressed, once some client has needed them. */
  private byte @Nullable [] deflated;

  private @Nullable Ranges overwritten;

  public ByteJournal(boolean compresses) {
    this.compresses = compresses;
  }

  public static long wholeBitsOf(int length) {
    return HEADER_BITS + (long) length * Byte.SIZE;
  }

  @Override
  public long wholeBits() {
    return wholeBitsOf(bytes.length);
  }

  @Override
  public void show(Part part, Field field, StateVisitor visitor, boolean lastChange) {
    visitor.onBytes(part, field, bytes, bits);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int bitCount() {
    return bits;
  }

  public boolean holds(byte[] value, int valueBits) {
    return changedStamp() != Stamps.NEVER
        && bits == valueBits
        && Words.commonPrefix(bytes, value, bytes.length) == bytes.length;
  }

  /** Takes a value that differs from the present one, and finds the splices that lead to it. */
  public void set(byte[] value, int valueBits, long stamp) {
    byte[] next = Arrays.copyOf(value, Bits.bytes(valueBits));
    IntArrayList splices = changedStamp() == Stamps.NEVER ? null : ByteDiff.between(bytes, next);
    bytes = next;
    bits = valueBits;
    deflated = null;
    if (splices == null) {
      replace(stamp);
    } else {
      addPatch(splices, stamp);
    }
  }

  /** Takes what differs within some ranges of a value of the same length; false if nothing. */
  public boolean overwrite(byte[] value, Ranges ranges, long stamp) {
    ranges.merge();
    IntArrayList splices = ByteDiff.within(bytes, value, ranges);
    if (splices.isEmpty()) {
      return false;
    }
    for (int i = 0; i < ranges.size(); i++) {
      System.arraycopy(value, ranges.from(i), bytes, ranges.from(i), ranges.to(i) - ranges.from(i));
    }
    deflated = null;
    addPatch(splices, stamp);
    return true;
  }

  private void addPatch(IntArrayList splices, long stamp) {
    Patch patch = new Patch();
    patch.splices = splices.toIntArray();
    patch.resultBits = bits;
    BitWriter added = new BitWriter();
    for (int i = 0, at = 0; i < patch.splices.length; at += patch.splices[i + 2], i += 3) {
      at += patch.splices[i];
      added.writeBytes(bytes, at, patch.splices[i + 2]);
      patch.shifts |= patch.splices[i + 1] != patch.splices[i + 2];
    }
    patch.added = added.toByteArray();
    patch.bits = (long) patch.added.length * Byte.SIZE + patch.splices.length / 3L * SPLICE_BITS;
    add(patch, stamp);
  }

  @Override
  void writeWhole(BitWriter out) {
    if (compresses && deflated == null) {
      deflated = Deflation.deflate(bytes);
    }
    boolean pays = deflated != null && deflated.length + Integer.BYTES < bytes.length;
    out.writeVar(bits);
    out.writeBit(pays);
    if (pays) {
      out.writeSized(requireNonNull(deflated));
    } else {
      out.writeBytes(bytes, 0, bytes.length);
    }
  }

  @Override
  boolean writeBatches(BitWriter out, List<Patch> all, int from, long endBit) {
    int firstOverwrite = all.size();
    while (firstOverwrite > from && !all.get(firstOverwrite - 1).shifts) {
      firstOverwrite--;
    }
    for (int i = from; i < firstOverwrite; i++) {
      if (out.bitLength() + (long) all.get(i).added.length * Byte.SIZE > endBit) {
        return false;
      }
      write(out, all.get(i));
    }
    return (firstOverwrite == all.size() || writeAsOne(out, all, firstOverwrite, endBit))
        && out.bitLength() <= endBit;
  }

  private void write(BitWriter out, Patch patch) {
    beginPatch(out, patch, true);
    for (int i = 0, at = 0; i < patch.splices.length; at += patch.splices[i + 2], i += 3) {
      out.writeBit(true);
      out.writeSmall(patch.splices[i]);
      out.writeSmall(patch.splices[i + 2]);
      out.writeSmall(patch.splices[i + 1]);
      out.writeBytes(patch.added, at, patch.splices[i + 2]);
    }
    out.writeBit(false);
  }

  /**
   * Writes the last patches, which shift nothing, as the present bytes of all that they touched.
   * That is right whichever of them the client has, and a byte that keeps changing goes once.
   */
  private boolean writeAsOne(BitWriter out, List<Patch> all, int from, long endBit) {
    if (overwritten == null) {
      overwritten = new Ranges();
    }
    overwritten.clear();
    for (int index = from; index < all.size(); index++) {
      int[] splices = all.get(index).splices;
      for (int i = 0, at = 0; i < splices.length; at += splices[i + 2], i += 3) {
        at += splices[i];
        overwritten.add(at, at + splices[i + 2]);
      }
    }
    overwritten.merge();
    beginPatch(out, all.get(all.size() - 1), false);
    for (int i = 0, end = 0; i < overwritten.size(); end = overwritten.to(i++)) {
      int length = overwritten.to(i) - overwritten.from(i);
      if (out.bitLength() + (long) length * Byte.SIZE > endBit) {
        return false;
      }
      out.writeBit(true);
      out.writeSmall(overwritten.from(i) - end);
      out.writeSmall(length);
      out.writeBytes(bytes, overwritten.from(i), length);
    }
    out.writeBit(false);
    return true;
  }

  private void beginPatch(BitWriter out, Patch patch, boolean shifts) {
    beginBatch(out, patch);
    out.write(-patch.resultBits & 7, 3);
    out.writeBit(shifts);
  }
}
