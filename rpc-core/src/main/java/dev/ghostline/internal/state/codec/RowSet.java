package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;

/**
 * Names some of a block's 64 rows, in whichever form is shortest.
 *
 * <pre>
 * set  = 0 list | 1 first:6 last:6 (0 a bit for each row between | 1 list of those between that are left out)
 * list = small(count) row:6 ...
 * </pre>
 */
public final class RowSet {
  private static final int ROW_BITS = 6;

  /** The size of the longest form, which is a bit for each row. */
  public static final int MOST_BITS = 2 + 2 * ROW_BITS + Long.SIZE - 2;

  private RowSet() {}

  /** There must be at least one row. */
  public static void write(BitWriter out, long rows) {
    int first = Long.numberOfTrailingZeros(rows);
    int last = Bits.width(rows) - 1;
    int between = Math.max(0, last - first - 1);
    long holes = ~rows & (Bits.mask(between) << first << 1);
    if (listBits(rows) <= 2 * ROW_BITS + 1 + Math.min(between, listBits(holes))) {
      out.writeBit(false);
      writeList(out, rows);
      return;
    }
    boolean listsHoles = listBits(holes) < between;
    out.writeWord(
        1 | first << 1 | last << (1 + ROW_BITS) | (listsHoles ? 1 : 0) << (1 + 2 * ROW_BITS),
        2 + 2 * ROW_BITS);
    if (listsHoles) {
      writeList(out, holes);
    } else {
      out.write(rows >>> first >>> 1, between);
    }
  }

  public static long read(BitReader in) {
    if (!in.readBit()) {
      return readList(in);
    }
    int first = in.readInt(ROW_BITS);
    int last = in.readInt(ROW_BITS);
    int between = Math.max(0, last - first - 1);
    long inner =
        in.readBit()
            ? ~readList(in) & (Bits.mask(between) << first << 1)
            : in.read(between) << first << 1;
    return 1L << first | inner | 1L << last;
  }

  private static int listBits(long rows) {
    return Bits.smallSize(Long.bitCount(rows)) + ROW_BITS * Long.bitCount(rows);
  }

  private static void writeList(BitWriter out, long rows) {
    out.writeSmall(Long.bitCount(rows));
    for (long left = rows; left != 0; left &= left - 1) {
      out.writeWord(Long.numberOfTrailingZeros(left), ROW_BITS);
    }
  }

  private static long readList(BitReader in) {
    long rows = 0;
    for (int left = in.readSmall(Long.SIZE); left > 0; left--) {
      rows |= 1L << in.readInt(ROW_BITS);
    }
    return rows;
  }
}
