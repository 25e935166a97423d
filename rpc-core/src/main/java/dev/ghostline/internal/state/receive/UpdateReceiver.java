package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.codec.DeltaCodec;
import dev.ghostline.internal.state.codec.RowSet;
import dev.ghostline.internal.state.codec.UpdateHeader;
import dev.ghostline.internal.state.model.History;
import dev.ghostline.internal.state.model.RowShape;
import dev.ghostline.internal.util.Prefetch;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the state sections of packets into a client's rows, and shows the newest versions. */
final class UpdateReceiver {
  /** Longer than any packet that is worth reading is overtaken by. */
  private static final long ABANDONED_MICROS = 1_000_000;

  private static final int MOST_BLOCK = Integer.MAX_VALUE / Long.SIZE;

  /** What became of a section. */
  enum Outcome {
    READ,
    /** It had a tentative update whose anchor has not come. The server sends that again. */
    READ_IN_PART,
    /** The rest could not be read, so the packet must not be acknowledged. */
    SPOILED
  }

  int mostBytes;

  /** Of the last section: its tick and time, and how far back its claim to be complete reaches. */
  long tick;

  long micros;

  /** -1 if it made no such claim. */
  long packetsInFlight;

  private final Prefetch prefetch = new Prefetch();
  private final DeltaCodec codec = new DeltaCodec();
  private final Int2ObjectOpenHashMap<@Nullable RowCopy[]> blocks = new Int2ObjectOpenHashMap<>();
  private final ArrayDeque<RowCopy> abandoned = new ArrayDeque<>();
  private final UpdateHeader header = new UpdateHeader();
  private final UpdateHeader usual = new UpdateHeader();
  private final BitReader tentative = new BitReader();
  private final BitReader overlay = new BitReader();
  private long[] slots = {};

  /** Gives a replica a row, whose version of that tick is what the replica shows now. */
  void anchor(Replica replica, RowShape shape, int number, long anchorTick, long versionTick) {
    RowCopy row = replica.row;
    if (row == null || row.number != number || !Arrays.equals(row.shape.parts, shape.parts)) {
      abandon(replica);
      row = new RowCopy(number, shape, anchorTick);
      row.replica = replica;
      replica.row = row;
      @Nullable RowCopy[] block =
          blocks.computeIfAbsent(number / Long.SIZE, unused -> new RowCopy[Long.SIZE]);
      block[number % Long.SIZE] = row;
    }
    row.anchorTick = anchorTick;
    keepShown(replica, row, versionTick, versionTick);
  }

  /** Takes a replica's row from it. */
  void abandon(Replica replica) {
    RowCopy row = replica.row;
    if (row != null) {
      replica.row = null;
      row.replica = null;
      row.abandonedAtMicros = micros;
      abandoned.addLast(row);
    }
  }

  private void forgetAbandoned() {
    while (!abandoned.isEmpty()
        && micros - abandoned.getFirst().abandonedAtMicros > ABANDONED_MICROS) {
      RowCopy row = abandoned.removeFirst();
      @Nullable RowCopy[] block = blocks.get(row.number / Long.SIZE);
      if (block != null && block[row.number % Long.SIZE] == row) {
        block[row.number % Long.SIZE] = null;
        if (Stream.of(block).allMatch(Objects::isNull)) {
          blocks.remove(row.number / Long.SIZE);
        }
      }
    }
  }

  Outcome readSection(BitReader in, long packetMicros) {
    tick = in.readCounter();
    micros = packetMicros - in.readCounter();
    packetsInFlight = -1;
    forgetAbandoned();
    Outcome outcome = Outcome.READ;
    int usualRows = 0;
    for (long lastBlock = -1; in.readBit(); ) {
      long block = lastBlock + Bits.unzigzag(in.readSmall());
      MalformedException.check(block >= 0 && block <= MOST_BLOCK, "a block is out of range");
      if (in.readBit()) {
        MalformedException.check(lastBlock >= 0, "an update has no header");
        header.set(usual);
      } else {
        header.read(in, tick, micros);
      }
      long named = RowSet.read(in);
      if (lastBlock < 0 || Long.bitCount(named) > usualRows) {
        usualRows = Long.bitCount(named);
        usual.set(header);
      }
      lastBlock = block;
      @Nullable RowCopy[] rows = blocks.get((int) block);
      if (rows != null) {
        prefetch(rows, named);
      }
      for (long left = named; left != 0; left &= left - 1) {
        RowCopy row = rows == null ? null : rows[Long.numberOfTrailingZeros(left)];
        if (header.isTentative()) {
          tentative.take(in, in.readSmall(Integer.MAX_VALUE));
          if (row == null || row.anchorTick != header.anchorTick || !read(tentative, row)) {
            outcome = Outcome.READ_IN_PART;
          }
        } else if (row == null || tick < row.assignedTick || !read(in, row)) {
          return Outcome.SPOILED;
        }
      }
    }
    packetsInFlight = in.readBit() ? in.readSmall() : -1;
    return outcome;
  }

  private void prefetch(@Nullable RowCopy[] rows, long named) {
    long loaded = 0;
    for (long left = named; left != 0; left &= left - 1) {
      RowCopy row = rows[Long.numberOfTrailingZeros(left)];
      loaded += row == null ? 0 : row.touchNext() + row.touch(row.at(header.baseTick));
    }
    for (long left = named; left != 0; left &= left - 1) {
      RowCopy row = rows[Long.numberOfTrailingZeros(left)];
      loaded += row == null || row.replica == null ? 0 : row.replica.touch();
    }
    prefetch.keep(loaded);
  }

  /** Returns false if it lacks what the update builds on. */
  private boolean read(BitReader in, RowCopy row) {
    Replica replica = row.replica;
    if (replica != null && header.versionTick <= replica.shownTick) {
      replica = null;
    }
    MalformedException.check(
        replica == null || !replica.frozen, "an update came between two anchors");
    if (header.baseTick == UpdateHeader.NONE) {
      return readOverlayOnly(in, row, replica);
    }
    int base = row.at(header.baseTick);
    int older = header.olderTick == UpdateHeader.NONE ? base : row.at(header.olderTick);
    if (base == History.NONE || older == History.NONE) {
      return false;
    }
    boolean hasOverlay = codec.read(in, row, header.versionTick, base, older, slotsFor(row));
    row.keep(header.versionTick, slots, row.array()[older]);
    if (replica != null) {
      for (int i = 0, at = 0; i < replica.packed.size(); i++) {
        at = replica.packed.get(i).takeFrom(slots, at);
      }
      replica.onShown(header.versionTick, header.versionMicros);
    }
    if (hasOverlay) {
      overlay.take(in, in.readSmall(Integer.MAX_VALUE));
      if (replica != null) {
        replica.readOverlay(overlay, mostBytes);
      }
    }
    return true;
  }

  /** It leads on from what is shown, so an overtaken one cannot be made into a baseline. */
  private boolean readOverlayOnly(BitReader in, RowCopy row, @Nullable Replica ifNewer) {
    overlay.take(in, in.readSmall(Integer.MAX_VALUE));
    if (ifNewer != null) {
      ifNewer.readOverlay(overlay, mostBytes);
      ifNewer.onShown(header.versionTick, header.versionMicros);
    }
    Replica replica = row.replica;
    if (replica != null && !replica.frozen && replica.shownTick == header.versionTick) {
      keepShown(replica, row, header.versionTick, UpdateHeader.NONE);
    }
    return replica == null || row.has(header.versionTick);
  }

  private void keepShown(Replica replica, RowCopy row, long versionTick, long oldestNamedTick) {
    slotsFor(row);
    for (int i = 0, at = 0; i < replica.packed.size(); i++) {
      at = replica.packed.get(i).copyTo(slots, at);
    }
    row.keep(versionTick, slots, oldestNamedTick);
  }

  private long[] slotsFor(RowCopy row) {
    if (slots.length < row.shape.widths.length) {
      slots = new long[row.shape.widths.length];
    }
    return slots;
  }
}
