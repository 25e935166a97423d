package dev.ghostline.internal.replication;

import dev.ghostline.internal.io.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** Encodes each update once a tick, for all the connections that need the same one. */
final class UpdateCache {
  /** Only updates that are too large for a packet, and mostly have to wait, come to this much. */
  private static final int MOST_BYTES = 24 << 20;

  final SpanIndex index = new SpanIndex();
  private final DeltaCodec codec = new DeltaCodec();
  private final BitWriter buffer = new BitWriter(4096);

  private final List<Update> pool = new ArrayList<>();
  private int used;

  /** Counts the times that the buffer was emptied. */
  private long generation;

  DeltaCodec codec() {
    return codec;
  }

  void clear() {
    used = 0;
    forgetBits();
  }

  /**
   * Empties the buffer if it is full. That voids the bits, though not the headers, of all earlier
   * updates, so it must not come between finding an update and copying it.
   */
  void makeRoom() {
    if (buffer.byteLength() > MOST_BYTES) {
      forgetBits();
    }
  }

  private void forgetBits() {
    generation++;
    index.clear();
    // A busy tick needs the same room again; only a rare giant gives it back.
    if (buffer.byteLength() < buffer.array().length / 16) {
      buffer.clearAndShrink();
    } else {
      buffer.clear();
    }
  }

  Update get(ActorState state, Projection projection, long base, long older) {
    Update first = state.encodedIn == generation ? state.encoded : null;
    for (Update update = first; update != null; update = update.next) {
      if (update.wantedBase == base
          && update.wantedOlder == older
          && update.projection == projection) {
        return update;
      }
    }
    Update update = encode(state, projection, base, older);
    update.next = first;
    state.encoded = update;
    state.encodedIn = generation;
    return update;
  }

  private Update encode(ActorState state, Projection projection, long baseTick, long olderTick) {
    if (used == pool.size()) {
      pool.add(new Update());
    }
    Update update = pool.get(used++);
    Version value = state.ring.newest();
    Version base = state.ring.find(baseTick);
    Version older = base == null || olderTick == Version.NONE ? null : state.ring.find(olderTick);
    update.projection = projection;
    update.wantedBase = baseTick;
    update.wantedOlder = olderTick;
    update.tick = value.tick;
    update.micros = value.micros;
    update.base = base == null ? Version.NONE : baseTick;
    update.older = older == null ? Version.NONE : olderTick;
    // What precedes an update in a run, so that neighbours here can be copied together.
    buffer.writeBit(true);
    update.offset = buffer.bitLength();
    codec.write(buffer, projection, value, base == null ? state.layout.zero : base, older);
    update.bits = buffer.bitLength() - update.offset;
    return update;
  }

  void copy(Update update, BitWriter out) {
    copy(update.offset, update.bits, out);
  }

  void copy(int offset, int bits, BitWriter out) {
    out.copy(buffer.array(), offset, bits);
  }
}
