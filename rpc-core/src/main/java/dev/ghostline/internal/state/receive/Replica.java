package dev.ghostline.internal.state.receive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.codec.DeltaCodec;
import dev.ghostline.internal.state.model.RowShape;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.util.Prefetch;
import dev.ghostline.internal.world.Entity;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a client keeps of one of the server's actors in order to read its updates. */
final class Replica {
  /** Null if a constructor threw. Its state is still read, so that what comes behind it can be. */
  @Nullable Entity entity;

  /** All its parts, and those of them whose slots are in its row. */
  final Int2ObjectOpenHashMap<ReceivedPart> bySerial = new Int2ObjectOpenHashMap<>(1);

  final List<ReceivedPart> packed = new ArrayList<>(1);
  int highestSerial = -1;

  /** The shape of its row, unless the packed parts or their masks have changed since. */
  @Nullable RowShape shape;

  @Nullable RowCopy row;
  @Nullable Standing standing;

  /** The tick of the version that the game has, or is about to get. */
  long shownTick;

  /** Whether its last anchor had no row, so that another or a despawn is to follow. */
  boolean frozen;

  /** Whether the current batch holds a change of its parts or its owner. */
  boolean restructured;

  /** For {@link Prefetch}: loads what an update will need. */
  long touch() {
    long loaded = entity == null ? 0 : entity.updateMicros;
    for (int i = 0; i < packed.size(); i++) {
      ReceivedPart part = packed.get(i);
      loaded += part.slots.length + (part.binding == null ? 0 : part.binding.members.length);
    }
    return loaded;
  }

  void onShown(long tick, long micros) {
    shownTick = tick;
    if (entity != null) {
      entity.updateMicros = Math.max(entity.updateMicros, micros);
    }
  }

  void readOverlay(BitReader in, int mostBytes) {
    long serial = -1;
    for (long skipped; (skipped = DeltaCodec.readSkip(in)) >= 0; ) {
      serial += skipped + 1;
      ReceivedPart part = serial > highestSerial ? null : bySerial.get((int) serial);
      MalformedException.check(part != null, "an update names a part that its actor does not have");
      requireNonNull(part).readOverlay(in, mostBytes);
    }
  }
}
