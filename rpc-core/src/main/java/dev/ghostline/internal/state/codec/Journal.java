package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.world.Part;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value of variable size on a server, with the edits that led to it. A client keeps only its
 * newest revision, and is sent the edits since one that it surely has. It skips those that it has
 * applied already, so a lost packet needs no repair and an edit costs only its own size.
 *
 * <pre>
 * var revision | 1 the whole value | 0 {1 small(revision - this batch's) edits} 0
 * </pre>
 *
 * @param <B> the edits of one capture
 */
public abstract class Journal<B extends Journal.Batch> {
  /** Even a tiny value keeps this many bits of edits, which spares it a few whole sends. */
  private static final long LEAST_KEPT_BITS = 4096;

  /** What a batch counts for beside its edits, so that very small ones are bounded too. */
  private static final int BATCH_BITS = 32;

  /** The edits of one capture. */
  abstract static class Batch {
    long stamp;
    long revision;
    long bits;
  }

  /** From {@link #first} on, oldest first. */
  private final ObjectArrayList<B> batches = new ObjectArrayList<>(0);

  private int first;
  private long batchBits;
  private long revision;
  private long changedStamp = Stamps.NEVER;

  /** A client whose value is older than this needs it whole. */
  private long floorStamp;

  /** The {@link Store#editCount} at the last capture, where the value is a collection. */
  public long editsSeen = -1;

  Journal() {}

  /** An upper bound on the size of the whole value. */
  public abstract long wholeBits();

  /** Shows its value; or with {@code lastChange}, perhaps only the edits that led to that. */
  public abstract void show(Part part, Field field, StateVisitor visitor, boolean lastChange);

  abstract void writeWhole(BitWriter out);

  /** Writes the batches from an index on, and returns false once it would pass {@code endBit}. */
  abstract boolean writeBatches(BitWriter out, List<B> all, int from, long endBit);

  /** {@link Stamps#NEVER} until it has a value. */
  public final long changedStamp() {
    return changedStamp;
  }

  final long revision() {
    return revision;
  }

  /** The edits that led to the present revision, if they are still kept. */
  final @Nullable B newestBatch() {
    return hasEdits() ? batches.get(batches.size() - 1) : null;
  }

  public final boolean hasEdits() {
    return first < batches.size();
  }

  /**
   * Writes what a client needs that has the value as of a stamp. Returns false, leaving rubbish, if
   * the writer would get longer than {@code endBit}.
   */
  public final boolean write(BitWriter out, long sinceStamp, int endBit) {
    out.writeVar(revision);
    int start = out.bitLength();
    if (sinceStamp >= floorStamp) {
      int from = batches.size();
      while (from > first && batches.get(from - 1).stamp > sinceStamp) {
        from--;
      }
      out.writeBit(false);
      if (writeBatches(out, batches, from, Math.min(endBit, start + wholeBits()))) {
        out.writeBit(false);
        return true;
      }
      out.truncate(start);
    }
    if (start + wholeBits() > endBit) {
      return false;
    }
    out.writeBit(true);
    writeWhole(out);
    return true;
  }

  final void beginBatch(BitWriter out, B batch) {
    out.writeBit(true);
    out.writeSmall(revision - batch.revision);
  }

  /** Notes that the value has changed by these edits. */
  final void add(B batch, long stamp) {
    batch.stamp = stamp;
    batch.revision = ++revision;
    batch.bits += BATCH_BITS;
    changedStamp = stamp;
    batches.add(batch);
    batchBits += batch.bits;
    // Edits that outweigh the value are of no use even to a client that is far behind.
    while (batchBits > Math.max(LEAST_KEPT_BITS, wholeBits())) {
      removeOldest();
    }
  }

  /** Notes that the value has changed, and every client needs it whole. */
  final void replace(long stamp) {
    forgetUpTo(Long.MAX_VALUE);
    revision++;
    changedStamp = stamp;
    floorStamp = stamp;
  }

  /** Lets go of the edits that every client has. */
  public final void forgetUpTo(long stamp) {
    while (hasEdits() && batches.get(first).stamp <= stamp) {
      removeOldest();
    }
  }

  private void removeOldest() {
    floorStamp = batches.get(first).stamp;
    batchBits -= batches.get(first).bits;
    if (++first > batches.size() / 2) {
      batches.removeElements(0, first);
      batches.trim(Math.max(16, 4 * batches.size()));
      first = 0;
    }
  }
}
