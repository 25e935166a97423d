package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads updates on a client into the rings of its replicas, and passes on those that are the
 * newest.
 */
final class UpdateReceiver {
  /** Versions kept below the oldest baseline named, for packets that were overtaken. */
  private static final int REORDER_SLACK = 6;

  private final DeltaCodec codec;
  private final List<@Nullable Replica> bySlot = new ArrayList<>();
  private final UpdateHeader header = new UpdateHeader();
  private final BitReader tentative = new BitReader();
  int maxBytes;

  UpdateReceiver(DeltaCodec codec) {
    this.codec = codec;
  }

  /** The highest slot that an anchor may name: the server may open a new block. */
  int highestSlot() {
    return bySlot.size() + SlotAllocator.BLOCK;
  }

  void assign(int slot, Replica replica) {
    while (bySlot.size() <= slot) {
      bySlot.add(null);
    }
    bySlot.set(slot, replica);
  }

  /** Reads what {@link UpdateSender} wrote. False means that some of it had to be discarded. */
  boolean readSection(BitReader in, long packetMicros) {
    long tick = in.readCounter();
    long micros = packetMicros - in.readCounter();
    boolean hasHeader = false;
    long anchor = -1;
    long slot = -1;
    while (in.remaining() > 0) {
      boolean next = in.readBit();
      long step = next ? 1 : in.readSmall();
      slot = step == 0 ? -1 : slot + step;
      if (step == 0) {
        continue;
      }
      if (!next && !in.readBit()) {
        header.read(in, tick, micros);
        anchor = in.readBit() ? tick - in.readSmall() : -1;
        hasHeader = true;
      }
      MalformedException.check(hasHeader, "an update has no header");
      Replica replica = slot < bySlot.size() ? bySlot.get((int) slot) : null;
      if (anchor >= 0) {
        tentative.take(in, in.readSmall(Integer.MAX_VALUE));
        if (replica != null && replica.anchoredAt == anchor) {
          read(tentative, replica, true);
        }
      } else if (replica == null || tick < replica.projectedAt || !read(in, replica, true)) {
        return false;
      }
    }
    return true;
  }

  /** Reads a STATE message. */
  void readMessage(BitReader in, Replica replica) {
    boolean rebase = in.readBit();
    long tick = in.readCounter();
    header.read(in, tick, in.readCounter());
    if (rebase || header.tick > replica.appliedTick) {
      MalformedException.check(
          read(in, replica, false), "reliable state names a baseline that was never sent");
    }
    if (rebase) {
      replica.anchoredAt = tick;
    }
  }

  private boolean read(BitReader in, Replica replica, boolean trims) {
    Projection projection = replica.projection;
    VersionRing ring = replica.ring;
    if (projection == null || ring == null) {
      return false;
    }
    Layout layout = projection.layout;
    Version base = header.base == Version.NONE ? layout.zero : ring.find(header.base);
    Version older = header.older == Version.NONE ? null : ring.find(header.older);
    if (base == null || (older == null && header.older != Version.NONE)) {
      return false;
    }
    Version version = layout.take();
    version.copyValues(base);
    version.tick = header.tick;
    version.micros = header.micros;
    codec.read(in, projection, version, base, older, maxBytes);
    if (version.tick > replica.appliedTick && replica.entity != null) {
      apply(replica, projection, version);
    }
    if (ring.find(version.tick) == null) {
      ring.add(version);
    } else {
      layout.recycle(version);
    }
    // The server's baselines only move forward, and never lie further back than its ring reaches.
    long oldestNamed = !trims ? Version.NONE : older != null ? header.older : header.base;
    while (ring.size() > VersionRing.MOST + REORDER_SLACK
        || (ring.size() > REORDER_SLACK && ring.get(REORDER_SLACK).tick <= oldestNamed)) {
      ring.removeOldest();
    }
    return true;
  }

  static void apply(Replica replica, Projection projection, Version version) {
    for (Field field : projection.fields) {
      replica.parts.get(field.part()).take(field, version);
    }
    replica.appliedTick = version.tick;
    requireNonNull(replica.entity).updateMicros = version.micros;
  }
}
