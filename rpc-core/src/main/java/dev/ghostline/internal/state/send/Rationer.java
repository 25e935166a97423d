package dev.ghostline.internal.state.send;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * Cuts a plan down to a budget. Updates go by their urgency, which is their weight times the ticks
 * that they have waited, whatever their size. So each gets its turn, at a rate that follows its
 * weight.
 */
final class Rationer {
  /**
   * Calls and resends may take some of the budget after all, and the plan is then cut short. So it
   * goes through the blocks this many times, with the most urgent updates first.
   */
  private static final int PASSES = 3;

  /**
   * Within a pass a cut falls by place. With this few updates, each can afford a pass of its own.
   */
  private static final int FEW_UPDATES = 8;

  /** About what naming a row takes, when few of its block are sent. */
  private static final int ROW_BITS = 8;

  /** An update's urgency as a float, and then its entry and place, or its index among the large. */
  private final LongArrayList ranking = new LongArrayList();

  private long[] chosenByEntry = {};

  /** Returns whether anything was left out. */
  boolean ration(UpdatePlan plan, ViewerSender viewer, int budgetBytes) {
    int entries = plan.size();
    rank(plan, viewer);
    if (chosenByEntry.length < entries) {
      chosenByEntry = new long[2 * entries];
    }
    plan.skipTo(entries);
    boolean leftOut = false;
    int next = ranking.size() - 1;
    long spentBits = 0;
    // What does not leave of a large update now leaves in later ticks, beside the small ones.
    long largeShareBytes = budgetBytes / 2;
    long budgetBits = (long) budgetBytes * Byte.SIZE;
    long passBits =
        ranking.size() <= FEW_UPDATES ? 1 : 1 + Math.min(budgetBits, plan.estimatedBits()) / PASSES;
    while (next >= 0 && spentBits < budgetBits) {
      for (long endBits = Math.min(budgetBits, spentBits + passBits);
          next >= 0 && spentBits < endBits;
          next--) {
        int code = (int) ranking.getLong(next);
        if (code < 0) {
          long bytes = viewer.sendLarge(plan.large.get(~code), budgetBytes);
          leftOut |= bytes == 0;
          spentBits += Math.min(bytes, largeShareBytes) * Byte.SIZE;
          largeShareBytes -= Math.min(bytes, largeShareBytes);
        } else {
          chosenByEntry[code / Long.SIZE] |= 1L << (code % Long.SIZE);
          spentBits += ROW_BITS + plan.get(code / Long.SIZE).cohort().bitsOf(code % Long.SIZE);
        }
      }
      for (int i = 0; i < entries; i++) {
        if (chosenByEntry[i] != 0) {
          plan.repeat(plan.get(i), chosenByEntry[i]);
          chosenByEntry[i] = 0;
        }
      }
    }
    return leftOut || next >= 0;
  }

  private void rank(UpdatePlan plan, ViewerSender viewer) {
    ranking.clear();
    for (int i = 0; i < plan.size(); i++) {
      for (long left = plan.get(i).rows; left != 0; left &= left - 1) {
        int place = Long.numberOfTrailingZeros(left);
        rank(plan.get(i).view().watch(place), viewer, i * Long.SIZE + place);
      }
    }
    for (int i = 0; i < plan.large.size(); i++) {
      rank(plan.large.get(i), viewer, ~i);
    }
    LongArrays.quickSort(ranking.elements(), 0, ranking.size());
  }

  private void rank(Watch watch, ViewerSender viewer, int code) {
    BlockView view = requireNonNull(watch.blockView);
    long bit = requireNonNull(watch.sentRow).bit();
    long tick = viewer.frame.tick();
    if ((view.waiting & bit) == 0) {
      view.waiting |= bit;
      watch.waitingSinceTick = tick;
    }
    double ticksWaited = (double) (1 + tick - watch.waitingSinceTick);
    float urgency = (float) (viewer.vantage.weight(watch.actor.entity) * ticksWaited);
    ranking.add((long) Float.floatToIntBits(urgency) << Integer.SIZE | (code & 0xFFFFFFFFL));
  }
}
