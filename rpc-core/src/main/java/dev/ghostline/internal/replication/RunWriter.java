package dev.ghostline.internal.replication;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.link.packet.SentPacket;
import java.util.Arrays;

/**
 * The common case of an {@link UpdateSender}, in tight loops: this tick's versions of the next
 * entities, all from the same two baselines and so under one header. Updates that lie side by side
 * in the cache are copied as one.
 */
final class RunWriter {
  private static final int GROUP = 64;

  private final UpdateCache updates;
  private final Prefetcher prefetcher;
  private final int[] slots = new int[GROUP];
  private final long[] entries = new long[GROUP];
  private final ActorState[] unencoded = new ActorState[GROUP];

  RunWriter(UpdateCache updates, Prefetcher prefetcher) {
    this.updates = updates;
    this.prefetcher = prefetcher;
  }

  /**
   * Goes on after the slot whose update was just written with this header, and returns the last
   * slot written.
   */
  int write(
      BitWriter out,
      int limitBits,
      SentPacket packet,
      Baselines baselines,
      UpdateHeader header,
      int after) {
    int cohort = SpanIndex.cohortOf(header.tick, header.base, header.older);
    if (header.tick != packet.stateTick
        || header.older == Version.NONE
        || cohort == SpanIndex.NONE) {
      return after;
    }
    int last = after;
    for (int written = GROUP; written == GROUP; ) {
      int count = gather(baselines, header, cohort, last + 1);
      written = copy(out, limitBits, encodeMissing(baselines, header, cohort, count), last);
      note(packet, baselines, written);
      last = written == 0 ? last : slots[written - 1];
    }
    return last;
  }

  /** Lists the next slots that share the header's baselines, with what the index has for them. */
  private int gather(Baselines baselines, UpdateHeader header, int cohort, int from) {
    int listed = baselines.turn.list(from, slots);
    long base = header.base;
    long older = header.older;
    for (int i = 0; i < listed; i++) {
      int slot = slots[i];
      if (baselines.base[slot] != base
          || baselines.older[slot] != older
          || baselines.isTentative(slot)) {
        return i;
      }
      entries[i] = updates.index.peek(baselines.subjects[slot], cohort);
    }
    return listed;
  }

  /** Returns how many of the slots, from the first on, have an update with the header. */
  private int encodeMissing(Baselines baselines, UpdateHeader header, int cohort, int count) {
    int missing = 0;
    for (int i = 0; i < count; i++) {
      if (!SpanIndex.matches(entries[i], baselines.subjects[slots[i]], cohort)) {
        entries[i] = SpanIndex.NONE;
        unencoded[missing++] = baselines.states[slots[i]];
      }
    }
    if (missing == 0) {
      return count;
    }
    prefetcher.beforeEncoding(
        unencoded, missing, (int) (header.tick - header.base), (int) (header.tick - header.older));
    Arrays.fill(unencoded, 0, missing, null);
    for (int i = 0; i < count; i++) {
      if (entries[i] == SpanIndex.NONE) {
        entries[i] = encode(baselines, slots[i], header, cohort);
      }
      if (entries[i] == SpanIndex.NONE) {
        return i;
      }
    }
    return count;
  }

  /** Indexes an update together with the bit before it. */
  private long encode(Baselines baselines, int slot, UpdateHeader header, int cohort) {
    ActorState state = baselines.states[slot];
    if (state.newestTick != header.tick) {
      return SpanIndex.NONE;
    }
    Update update = updates.get(state, baselines.projections[slot], header.base, header.older);
    return update.sameAs(header)
        ? updates.index.put(baselines.subjects[slot], cohort, update.offset - 1, update.bits + 1)
        : SpanIndex.NONE;
  }

  /** Returns how many fitted. */
  private int copy(BitWriter out, int limitBits, int count, int after) {
    int room = limitBits - out.bitLength();
    int spanStart = 0;
    int spanEnd = 0;
    int previous = after;
    int i = 0;
    for (; i < count; previous = slots[i++]) {
      int offset = SpanIndex.offsetOf(entries[i]);
      int step = slots[i] - previous;
      room -= SpanIndex.bitsOf(entries[i]) + (step == 1 ? 0 : 1 + Bits.smallSize(step));
      if (room < 0) {
        break;
      }
      if (offset != spanEnd || step != 1) {
        updates.copy(spanStart, spanEnd - spanStart, out);
        spanStart = offset;
      }
      if (step != 1) {
        // After a jump, the bit before the update says "the same header".
        out.writeBit(false);
        out.writeSmall(step);
      }
      spanEnd = offset + SpanIndex.bitsOf(entries[i]);
    }
    updates.copy(spanStart, spanEnd - spanStart, out);
    return i;
  }

  private void note(SentPacket packet, Baselines baselines, int count) {
    for (int first = 0, end = 1; first < count; first = end++) {
      if (slots[count - 1] - slots[first] == count - 1 - first) {
        end = count;
      }
      while (end < count && slots[end] == slots[end - 1] + 1) {
        end++;
      }
      baselines.onSent(packet, slots[first], slots[end - 1] + 1, packet.stateTick, false);
    }
  }
}
