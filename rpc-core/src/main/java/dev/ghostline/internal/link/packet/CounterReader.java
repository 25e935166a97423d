package dev.ghostline.internal.link.packet;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;

/** Reads what a {@link CounterWriter} wrote, whose comment says why the result is exact. */
public final class CounterReader {
  /** The result for low bits in a packet that was overtaken by more than the reader's reach. */
  public static final long UNKNOWN = -1;

  private final int bits;
  private final int reach;
  private long newestNumber = -1;
  private long newestValue;

  /** For each number that was skipped, the value before its gap. */
  private final long[] floors;

  /** It expands the values of packets that are less than {@code reach} numbers late. */
  public CounterReader(int bits, int reach) {
    this.bits = bits;
    this.reach = reach;
    floors = new long[reach];
  }

  /** Each packet may be read only once. */
  public long read(BitReader in, long packetNumber) {
    boolean whole = in.readBit();
    long field = whole ? in.readCounter() : in.read(bits);
    if (packetNumber > newestNumber) {
      noteGapBelow(packetNumber);
      newestNumber = packetNumber;
      newestValue = whole ? field : expand(field, newestValue);
      return newestValue;
    }
    if (whole) {
      return field;
    }
    return newestNumber - packetNumber < reach
        ? expand(field, floors[(int) (packetNumber % reach)])
        : UNKNOWN;
  }

  private void noteGapBelow(long packetNumber) {
    for (long skipped = Math.max(newestNumber + 1, packetNumber - reach + 1);
        skipped < packetNumber;
        skipped++) {

      floors[(int) (skipped % reach)] = newestValue;
    }
  }

  private long expand(long lowBits, long floor) {
    return floor + ((lowBits - floor) & Bits.mask(bits));
  }
}
