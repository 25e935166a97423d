package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.state.model.History;
import dev.ghostline.internal.state.model.Layouts;
import dev.ghostline.internal.state.model.Projection;
import dev.ghostline.internal.state.model.Stamps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Keeps each actor's rows: one for every mask and build that some viewer has, with its recent
 * versions.
 */
final class Rows {
  /** What a row needs in order to show its actor's changes. */
  private enum Change {
    NONE,
    SLOTS,
    OVERLAY
  }

  /** Past either of these a row's history stops growing, and a slow viewer gets overlays. */
  private static final long MOST_BYTES_EACH = 4 << 20;

  private static final long MOST_BYTES_IN_ALL = 96 << 20;

  final Horizon horizon = new Horizon();

  /** The numbers of the blocks in which a row changed in this tick. */
  final BitSet changedBlocks = new BitSet();

  private final Blocks blocks;
  private final Layouts layouts;
  private final BitSet movingBlocks = new BitSet();
  final PeerBuild own;
  private final List<PartState> listed = new ArrayList<>();
  private long historyBytes;
  private long[] scratch = {};

  Rows(Layouts layouts, PeerBuild own, double defaultCullDistance) {
    this.own = own;
    this.layouts = layouts;
    blocks = new Blocks(defaultCullDistance);
  }

  /** The actor's values must have been published. */
  Row acquire(ActorState actor, long mask, PeerBuild viewers, long tick, long micros) {
    PeerBuild build = actor.looksAlikeTo(viewers, own) ? own : viewers;
    Row row = actor.rows;
    while (row != null
        && !(row.mask == mask && actor.looksAlikeTo(row.build, build) && blocks.isNearHome(row))) {
      row = row.next;
    }
    if (row == null) {
      List<Projection> parts = new ArrayList<>(actor.packed.length);
      for (PartState part : actor.packedFor(build)) {
        parts.add(part.layout.project(part.maskWithin(mask)));
      }
      row = blocks.place(actor, mask, build, layouts.shapeOf(parts));
      row.next = actor.rows;
      actor.rows = row;
      addVersion(row, tick, micros);
      row.block.versionTicks[row.place] = tick;
      historyBytes += bytesOf(row);
    }
    row.subscribers++;
    return row;
  }

  void release(Row row, long micros) {
    if (--row.subscribers > 0) {
      return;
    }
    historyBytes -= bytesOf(row);
    blocks.vacate(row, micros);
    if (row.actor.rows == row) {
      row.actor.rows = row.next;
    }
    for (Row other = row.actor.rows; other != null; other = other.next) {
      other.next = other.next == row ? row.next : other.next;
    }
  }

  /** Ends an actor's rows, because its packed parts have changed. Their viewers must move on. */
  static void retire(ActorState actor) {
    for (Row row = actor.rows; row != null; row = row.next) {
      row.live = false;
    }
    actor.rows = null;
  }

  /** Gives a new version to each of an actor's rows that shows one of its changes. */
  void publish(ActorState actor, long tick, long micros) {
    for (Row row = actor.rows; row != null; row = row.next) {
      Change change = changeOf(row);
      if (change != Change.NONE) {
        long bytesBefore = bytesOf(row);
        makeRoom(row);
        addVersion(row, tick, micros);
        row.overlayTick = change == Change.OVERLAY ? tick : row.overlayTick;
        historyBytes += bytesOf(row) - bytesBefore;
        onChanged(row, tick);
      }
    }
    actor.unpublished = 0;
    actor.unpublishedOverlays = 0;
    actor.restructured = false;
  }

  private Change changeOf(Row row) {
    ActorState actor = row.actor;
    if ((row.mask & actor.unpublished) == 0) {
      return Change.NONE;
    }
    if (!row.build.isOwn()) {
      return translatedChangeOf(row);
    }
    return (row.mask & actor.unpublishedOverlays) == 0 ? Change.SLOTS : Change.OVERLAY;
  }

  /** Another build may lack what has changed, or be too coarse to show it. */
  private Change translatedChangeOf(Row row) {
    long since = Stamps.endOf(row.versionTick());
    boolean inSlots = row.actor.restructured;
    for (int i = 0; i < row.parts.length; i++) {
      Projection shown = row.shape.parts[i];
      if (row.parts[i].hasJournalChangedAfter(since, shown)) {
        return Change.OVERLAY;
      }
      inSlots = inSlots || row.parts[i].hasSlotChangedAfter(since, shown);
    }
    if (row.actor.loose != null && hasLooseChangeAfter(since, row)) {
      return Change.OVERLAY;
    }
    return inSlots ? Change.SLOTS : Change.NONE;
  }

  private boolean hasLooseChangeAfter(long stamp, Row row) {
    row.actor.listParts(stamp, row.build, listed);
    boolean found = false;
    for (int i = row.parts.length; i < listed.size() && !found; i++) {
      PartState part = listed.get(i);
      Projection shown = part.layout.project(part.maskWithin(row.mask));
      found = part.hasSlotChangedAfter(stamp, shown) || part.hasJournalChangedAfter(stamp, shown);
    }
    listed.clear();
    return found;
  }

  private void addVersion(Row row, long tick, long micros) {
    if (scratch.length < row.shape.widths.length) {
      scratch = new long[row.shape.widths.length];
    }
    row.addVersion(tick, micros, scratch);
  }

  private void onChanged(Row row, long tick) {
    Block block = row.block;
    if (block.changedIn(tick) == 0) {
      changedBlocks.set(block.number);
      movingBlocks.set(block.number);
    }
    block.onChanged(row.place, tick);
    block.moving |= row.bit();
  }

  private void makeRoom(Row row) {
    for (int needed = row.countAfter(horizon.tick()) + 1; row.size() > needed; ) {
      row.removeOldest();
    }
    boolean mayGrow = bytesOf(row) < MOST_BYTES_EACH && historyBytes < MOST_BYTES_IN_ALL;
    if (row.size() == History.MOST_VERSIONS || (row.size() > 1 && row.isFull() && !mayGrow)) {
      row.removeOldest();
    } else {
      row.shrink();
    }
  }

  /** Drops the old versions of the rows that have come to rest, and frees vacated places. */
  void tidy(long micros) {
    for (int number = movingBlocks.nextSetBit(0);
        number >= 0;
        number = movingBlocks.nextSetBit(number + 1)) {
      Block block = blocks.get(number);
      long moving = block == null ? 0 : settle(block);
      movingBlocks.set(number, moving != 0);
    }
    blocks.reclaim(micros);
  }

  /** Returns the rows that are still moving. */
  private long settle(Block block) {
    long rested = block.moving & ~block.changedAfter(horizon.tick(), block.moving);
    for (long left = rested; left != 0; left &= left - 1) {
      Row row = block.row(Long.numberOfTrailingZeros(left));
      historyBytes -= bytesOf(row);
      while (row.size() > 1) {
        row.removeOldest();
      }
      row.shrink();
      historyBytes += bytesOf(row);
    }
    block.moving &= ~rested;
    return block.moving;
  }

  private static long bytesOf(Row row) {
    return (long) Long.BYTES * row.array().length;
  }
}
