package dev.ghostline.internal.state.send;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.state.capture.Frame;
import dev.ghostline.internal.state.capture.Row;
import dev.ghostline.internal.util.Prefetch;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What one viewer has of every block that it sees any of. A block at rest costs it nothing. */
final class Baselines {
  /** The numbers of the blocks that may have rows which are owed. */
  final BitSet owing = new BitSet();

  private final Prefetch prefetch = new Prefetch();
  private final BitSet seen = new BitSet();
  private @Nullable BlockView[] byNumber = {};
  private long tick;

  /** The last tick whose changes it has taken. */
  long tick() {
    return tick;
  }

  /** There is one for every number in {@link #owing}. */
  BlockView view(int number) {
    return requireNonNull(byNumber[number]);
  }

  /** Takes the changes of a frame. It must see every frame. */
  void advance(Frame frame, BitSet scratch) {
    tick = frame.tick();
    scratch.clear();
    scratch.or(frame.changedBlocks());
    scratch.and(seen);
    for (int number = scratch.nextSetBit(0); number >= 0; number = scratch.nextSetBit(number + 1)) {
      view(number).advance(tick);
    }
    owing.or(scratch);
  }

  /** Notes that an anchor of this tick gives a watch a row, as it is now. */
  void anchor(Watch watch, Row row) {
    if (watch.sentRow != row) {
      remove(watch);
    }
    int number = row.block.number;
    if (number >= byNumber.length) {
      byNumber = Arrays.copyOf(byNumber, number + 1 + number / 2);
    }
    BlockView view = byNumber[number];
    if (view == null) {
      view = new BlockView(row.block);
      byNumber[number] = view;
      seen.set(number);
    }
    watch.sentRow = row;
    watch.blockView = view;
    watch.anchorTick = tick;
    view.anchor(watch, row, tick);
  }

  void remove(Watch watch) {
    BlockView view = watch.blockView;
    if (view != null) {
      view.remove(requireNonNull(watch.sentRow));
      if (view.visible == 0) {
        byNumber[view.block.number] = null;
        seen.clear(view.block.number);
        owing.clear(view.block.number);
      }
    }
    watch.blockView = null;
    watch.sentRow = null;
  }

  boolean owesAny() {
    for (int number = owing.nextSetBit(0); number >= 0; number = owing.nextSetBit(number + 1)) {
      if (view(number).owed() != 0) {
        return true;
      }
      owing.clear(number);
    }
    return false;
  }

  /** Notes in a packet that it has these rows. A viewer may discard tentative updates. */
  static void onSent(LongArrayList notes, BlockView view, long rows, boolean tentative) {
    view.onSent(rows);
    notes.add(2L * view.block.number + (tentative ? 1 : 0));
    notes.add(rows);
  }

  void onFate(LongArrayList notes, long packetTick, boolean arrived) {
    long loaded = 0;
    for (int i = 0; i < notes.size(); i += 2) {
      BlockView view = byNumber[(int) (notes.getLong(i) / 2)];
      loaded += view == null ? 0 : view.markTick(0) + view.markRows(3);
    }
    prefetch.keep(loaded);
    for (int i = 0; i < notes.size(); i += 2) {
      int number = (int) (notes.getLong(i) / 2);
      BlockView view = byNumber[number];
      if (view != null) {
        view.onFate(packetTick, notes.getLong(i + 1), arrived && notes.getLong(i) % 2 == 0);
        if (view.owed() != 0) {
          owing.set(number);
        }
      }
    }
  }
}
