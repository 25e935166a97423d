package dev.ghostline.internal.state.send;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.state.capture.Block;
import dev.ghostline.internal.state.capture.Row;
import dev.ghostline.internal.state.capture.RowEncoder;
import dev.ghostline.internal.util.Lists;
import dev.ghostline.internal.util.Prefetch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tick's encoded updates, shared by all viewers. */
final class CohortCache {
  /** Past this it starts afresh between two viewers, and at twice this within one it is full. */
  private static final int ROOMY_BYTES = 24 << 20;

  private final RowEncoder encoder = new RowEncoder();
  private final BitWriter buffer = new BitWriter(4096);
  private final Prefetch prefetch = new Prefetch();
  private final List<Cohort> pool = new ArrayList<>();
  private final IntArrayList blocksUsed = new IntArrayList();
  private @Nullable Cohort[] byBlock = {};
  private int used;

  /** The cohort of two baselines, in which at least these rows have been encoded. */
  Cohort encode(Block block, long baseTick, long olderTick, long rows) {
    Cohort cohort = find(block.number, baseTick, olderTick);
    long loaded = 0;
    for (long left = rows & ~cohort.tried; left != 0; left &= left - 1) {
      Row row = block.row(Long.numberOfTrailingZeros(left));
      loaded += row.touch(row.at(baseTick)) + row.touch(row.at(olderTick));
    }
    prefetch.keep(loaded);
    for (long left = rows & ~cohort.tried; left != 0; left &= left - 1) {
      int place = Long.numberOfTrailingZeros(left);
      int start = buffer.bitLength();
      RowEncoder.Basis basis =
          buffer.byteLength() > 2 * ROOMY_BYTES
              ? RowEncoder.Basis.TOO_LARGE
              : encoder.encode(buffer, block.row(place), baseTick, olderTick);
      if (basis != RowEncoder.Basis.BOTH) {
        cohort.baseOnly |= basis == RowEncoder.Basis.BASE_ONLY ? 1L << place : 0;
        cohort.neither |= basis == RowEncoder.Basis.NEITHER ? 1L << place : 0;
        cohort.tooLarge |= basis == RowEncoder.Basis.TOO_LARGE ? 1L << place : 0;
      }
      cohort.spans[2 * place] = start;
      cohort.spans[2 * place + 1] = buffer.bitLength();
      cohort.largestBits = Math.max(cohort.largestBits, buffer.bitLength() - start);
      cohort.totalBits += buffer.bitLength() - start;
    }
    cohort.firstRows = cohort.tried == 0 ? rows : cohort.firstRows;
    cohort.tried |= rows;
    return cohort;
  }

  private Cohort find(int number, long baseTick, long olderTick) {
    if (number >= byBlock.length) {
      byBlock = Arrays.copyOf(byBlock, 2 * number + 1);
    }
    for (Cohort cohort = byBlock[number]; cohort != null; cohort = cohort.next) {
      if (cohort.baseTick == baseTick && cohort.olderTick == olderTick) {
        return cohort;
      }
    }
    if (used == pool.size()) {
      pool.add(new Cohort());
    }
    Cohort cohort = pool.get(used++);
    cohort.baseTick = baseTick;
    cohort.olderTick = olderTick;
    cohort.tried = 0;
    cohort.baseOnly = 0;
    cohort.neither = 0;
    cohort.tooLarge = 0;
    cohort.largestBits = 0;
    cohort.totalBits = 0;
    cohort.next = byBlock[number];
    if (cohort.next == null) {
      blocksUsed.add(number);
    }
    byBlock[number] = cohort;
    return cohort;
  }

  /** Copies some rows' updates, those that lie side by side here as one. */
  void copy(Cohort cohort, long rows, BitWriter out) {
    int[] spans = cohort.spans;
    int start = spans[2 * Long.numberOfTrailingZeros(rows)];
    int last = Bits.width(rows) - 1;
    long spanned = Bits.mask(last + 1) & -(rows & -rows);
    boolean unbroken = (cohort.firstRows & spanned) == rows;
    int end = unbroken ? spans[2 * last + 1] : start;
    for (long left = unbroken ? 0 : rows; left != 0; left &= left - 1) {
      int at = 2 * Long.numberOfTrailingZeros(left);
      if (spans[at] != end) {
        out.copy(buffer.array(), start, end - start);
        start = spans[at];
      }
      end = spans[at + 1];
    }
    out.copy(buffer.array(), start, end - start);
  }

  /** It voids all cohorts, so it must not come while a viewer's plan holds any. */
  void clearIfLarge() {
    if (buffer.byteLength() > ROOMY_BYTES) {
      clear();
    }
  }

  void clear() {
    for (int i = 0; i < blocksUsed.size(); i++) {
      byBlock[blocksUsed.getInt(i)] = null;
    }
    blocksUsed.clear();
    // A busy tick needs the same room again, so a burst's is given back only bit by bit.
    if (pool.size() > 4 * used + 256) {
      Lists.truncate(pool, pool.size() - pool.size() / 16);
    }
    used = 0;
    if (buffer.byteLength() < buffer.array().length / 16) {
      buffer.clearAndShrink();
    } else {
      buffer.clear();
    }
  }
}
