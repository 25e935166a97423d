package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.store.Ranges;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A client's copy of a {@link ByteJournal}. */
public final class ByteCopy extends JournalCopy {
  private static final byte[] NOTHING = {};

  /** For a {@code NetBytes}, the ranges that the game has yet to see. Null for any other value. */
  public final @Nullable Ranges unseen;

  private byte[] bytes = NOTHING;
  private int bits;
  private byte[] bytesBefore = NOTHING;
  private int bitsBefore;

  public ByteCopy(boolean tracksRanges) {
    unseen = tracksRanges ? new Ranges() : null;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int bits() {
    return bits;
  }

  /** Takes a value that did not come from the server, and keeps the array. */
  public void set(byte[] value, int valueBits) {
    bytes = value;
    bits = valueBits;
    if (unseen != null) {
      unseen.clear();
      unseen.add(0, bytes.length);
    }
  }

  @Override
  void begin() {
    bytesBefore = bytes;
    bitsBefore = bits;
  }

  @Override
  boolean finish(int mostBytes) {
    boolean changed =
        unseen != null
            ? unseen.size() > 0
            : bits != bitsBefore || !Arrays.equals(bytes, bytesBefore);
    bytesBefore = NOTHING;
    return changed;
  }

  @Override
  void readWhole(BitReader in, int mostBytes) {
    int valueBits = in.readVar(Integer.MAX_VALUE - Byte.SIZE);
    int length = Bits.bytes(valueBits);
    MalformedException.checkStateSize(length, mostBytes);
    set(
        in.readBit() ? Deflation.inflate(in.readSized(length), length) : in.readBytes(length),
        valueBits);
  }

  @Override
  void readBatch(BitReader in, boolean isNew, int mostBytes) {
    int unusedBits = in.readInt(3);
    boolean shifts = in.readBit();
    if (!isNew) {
      skip(in, shifts);
      return;
    }
    if (shifts) {
      set(spliced(in, mostBytes), 0);
    } else {
      overwrite(in);
    }
    bits = bytes.length * Byte.SIZE - unusedBits;
    MalformedException.check(bits >= 0, "a value has fewer than no bits");
  }

  private static void skip(BitReader in, boolean shifts) {
    while (in.readBit()) {
      in.readSmall();
      int added = in.readSmall(in.remaining() / Byte.SIZE);
      if (shifts) {
        in.readSmall();
      }
      in.skip(added * Byte.SIZE);
    }
  }

  private void overwrite(BitReader in) {
    // Any other value is decoded whole anyway, so a copy to compare with costs it little.
    if (unseen == null && bytes == bytesBefore) {
      bytes = bytes.clone();
    }
    for (int at = 0; in.readBit(); ) {
      at += in.readSmall(bytes.length - at);
      int length = in.readSmall(bytes.length - at);
      in.readBytes(bytes, at, length);
      if (unseen != null) {
        unseen.add(at, at + length);
      }
      at += length;
    }
  }

  private byte[] spliced(BitReader in, int mostBytes) {
    BitWriter result = new BitWriter(bytes.length + 16);
    int at = 0;
    while (in.readBit()) {
      int kept = in.readSmall(bytes.length - at);
      int added = in.readSmall(in.remaining() / Byte.SIZE);
      result.writeBytes(bytes, at, kept);
      at += kept + in.readSmall(bytes.length - at - kept);
      result.writeBytes(in.readBytes(added), 0, added);
    }
    result.writeBytes(bytes, at, bytes.length - at);
    MalformedException.checkStateSize(result.byteLength(), mostBytes);
    return result.toByteArray();
  }
}
