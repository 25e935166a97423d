package dev.ghostline.internal.replication;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.platform.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The encoded bits of a value of variable size, or of one element of a collection. Immutable. */
final class Blob {
  static final Blob EMPTY = new Blob(0, new byte[0], 0);

  /** An element's identity in its collection. */
  final long id;

  final byte[] bytes;
  final int bits;

  Blob(long id, byte[] bytes, int bits) {
    this.id = id;
    this.bytes = bytes;
    this.bits = bits;
  }

  static Blob of(long id, BitWriter written) {
    return new Blob(id, written.toByteArray(), written.bitLength());
  }

  static Blob read(long id, BitReader in, int bits) {
    MalformedException.check(bits >= 0 && bits <= in.remaining(), "the data ends too early");
    byte[] bytes = new byte[Bits.bytes(bits)];
    in.readBytes(bytes, 0, bits / 8);
    if (bits % 8 != 0) {
      bytes[bits / 8] = (byte) in.read(bits % 8);
    }
    return new Blob(id, bytes, bits);
  }

  boolean holds(BitWriter written) {
    return bits == written.bitLength()
        && Words.commonPrefix(bytes, written.array(), bytes.length) == bytes.length;
  }

  /** Compares what two versions hold in one place. */
  static boolean same(@Nullable Object first, @Nullable Object second) {
    return first == second
        || (first instanceof Blob a
            && second instanceof Blob b
            && a.bits == b.bits
            && Arrays.equals(a.bytes, b.bytes));
  }

  /**
   * Writes this as the bytes that it keeps at the front and the back of another, and those between.
   */
  void writeAgainst(Blob base, BitWriter out) {
    int shared = Math.min(bytes.length, base.bytes.length);
    int front = Words.commonPrefix(bytes, base.bytes, shared);
    int back = 0;
    while (back < shared - front
        && bytes[bytes.length - 1 - back] == base.bytes[base.bytes.length - 1 - back]) {
      back++;
    }
    out.writeVar(bits);
    out.writeSmall(front);
    out.writeSmall(back);
    out.writeBytes(bytes, front, bytes.length - front - back);
  }

  static Blob readAgainst(Blob base, BitReader in, int maxBytes) {
    int bits = in.readVar(Integer.MAX_VALUE);
    int length = Bits.bytes(bits);
    MalformedException.checkStateSize(length, maxBytes);
    int front = in.readSmall(Math.min(length, base.bytes.length));
    int back = in.readSmall(Math.min(length, base.bytes.length) - front);
    MalformedException.check(
        length - front - back <= in.remaining() / 8, "the data ends too early");
    byte[] bytes = new byte[length];
    System.arraycopy(base.bytes, 0, bytes, 0, front);
    in.readBytes(bytes, front, length - front - back);
    System.arraycopy(base.bytes, base.bytes.length - back, bytes, length - back, back);
    return new Blob(0, bytes, bits);
  }
}
