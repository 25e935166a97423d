package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.observe.Diagnostics;
import dev.ghostline.internal.observe.Probe;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.spi.Property;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Tells observers which properties the state's bytes go to. An update is copied to a connection in
 * nanoseconds, so counting each would cost a good part of the tick. Instead all state that is
 * written is cut into strides, one random bit of each stands for its stride, and only the update
 * with that bit is taken apart.
 */
final class StateSampler {
  /** A sample meets cold caches and takes microseconds, so a stride is this many ticks' state. */
  private static final int STRIDE_TICKS = 3;

  private static final long LEAST_STRIDE_BITS = 256 * Byte.SIZE;

  private static final long MOST_STRIDE_BITS = 256 * 1024 * Byte.SIZE;

  private final Diagnostics diagnostics;
  private final UpdateCache updates;
  private final DeltaCodec codec = new DeltaCodec();
  private final BitWriter scratch = new BitWriter();
  private final SplittableRandom random = new SplittableRandom(0);
  private double[] bitsBySlot = {};
  private long stride;
  private long untilStrideEnds;
  private long untilPick;
  private long bitsInTick;
  private long meanBitsInTick;

  StateSampler(Diagnostics diagnostics, UpdateCache updates) {
    this.diagnostics = diagnostics;
    this.updates = updates;
    startStride(0);
  }

  /** Takes the state section that was just written to a packet. */
  void onSection(ClientView view, SentPacket packet, int bits) {
    long weight = weigh(bits);
    if (weight == 0) {
      return;
    }
    Baselines baselines = view.baselines;
    ActorState pickedState = null;
    Update picked = null;
    int total = 0;
    for (int note = 0; note < packet.stateNotes.size(); note += 2) {
      long run = packet.stateNotes.getLong(note);
      for (int slot = (int) (run >>> 32); slot < (int) run; slot++) {
        ActorState state = baselines.states[slot];
        Update update =
            updates.get(
                state, baselines.projections[slot], baselines.base[slot], baselines.older[slot]);
        total += update.bits;
        // This leaves each one picked in proportion to its size.
        if (random.nextDouble() * total < update.bits) {
          pickedState = state;
          picked = update;
        }
      }
    }
    if (picked != null) {
      report(
          requireNonNull(pickedState),
          picked,
          view.player,
          weight,
          (double) bits * picked.bits / total);
    }
  }

  /** Takes a message of that size which carries an update on the reliable lane. */
  void onUpdate(Watch watch, Update update, int bits) {
    long weight = weigh(bits);
    if (weight > 0) {
      report(watch.state, update, watch.view.player, weight, bits);
    }
  }

  /** Takes an anchor of that size, before the watch has noted its new parts. */
  void onAnchor(Watch watch, long mask, Version version, int bits) {
    long weight = weigh(bits);
    if (weight == 0) {
      return;
    }
    ActorState state = watch.state;
    Player player = watch.view.player;
    Layout layout = state.layout;
    double scale = (double) weight / bits;
    double values =
        reportValues(state, player, scale, layout.project(mask), version, layout.zero, null);
    for (int i = 0; i < state.parts.size(); i++) {
      if (state.parts.get(i).serial() > watch.partsSent) {
        values +=
            reportValues(
                state, player, scale, layout.initialOf(i, mask), version, layout.zero, null);
      }
    }
    emit(state.entity.root, null, player, (bits - values) * scale);
  }

  void endTick() {
    meanBitsInTick += (bitsInTick - meanBitsInTick) / 4;
    bitsInTick = 0;
    // When traffic falls, a long stride would last for minutes.
    if (nextStride() < stride / 4) {
      startStride(0);
    }
  }

  /** How many bits the picks among the next ones stand for. Always 0 while nobody observes. */
  private long weigh(int bits) {
    if (diagnostics.probe() == null) {
      return 0;
    }
    long weight = 0;
    while (untilPick < bits) {
      weight += stride;
      startStride(untilStrideEnds);
    }
    bitsInTick += bits;
    untilPick -= bits;
    untilStrideEnds -= bits;
    return weight;
  }

  private long nextStride() {
    return Math.min(
        MOST_STRIDE_BITS,
        Math.max(LEAST_STRIDE_BITS, Math.max(STRIDE_TICKS * meanBitsInTick, bitsInTick)));
  }

  private void startStride(long bitsAhead) {
    stride = nextStride();
    untilPick = bitsAhead + random.nextLong(stride);
    untilStrideEnds = bitsAhead + stride;
  }

  /** Shares a weight out over an update that took {@code bits} with its framing. */
  private void report(ActorState state, Update update, Player player, long weight, double bits) {
    double scale = (double) weight / bits;
    double values =
        reportValues(
            state,
            player,
            scale,
            requireNonNull(update.projection),
            state.ring.newest(),
            requireNonNullElse(state.ring.find(update.base), state.layout.zero),
            update.older == Version.NONE ? null : state.ring.find(update.older));
    emit(state.entity.root, null, player, (bits - values) * scale);
  }

  /** Encodes a delta again, reports its properties, and returns the bits that they took. */
  private double reportValues(
      ActorState state,
      Player player,
      double scale,
      Projection projection,
      Version value,
      Version base,
      @Nullable Version older) {
    if (bitsBySlot.length < value.slots.length) {
      bitsBySlot = new double[value.slots.length];
    }
    codec.measureSlots(scratch.clear(), projection, value, base, older, bitsBySlot);
    double total = 0;
    for (Field field : projection.fields) {
      double bits =
          field.isBlob() ? DeltaCodec.measureBlob(scratch.clear(), field, value, base) : 0;
      for (int slot = field.at(); slot < field.at() + field.slots(); slot++) {
        bits += bitsBySlot[slot];
      }
      emit(state.parts.get(field.part()), field.property(), player, bits * scale);
      total += bits;
    }
    scratch.clearAndShrink();
    return total;
  }

  private void emit(Part part, @Nullable Property property, Player player, double bits) {
    Probe probe = diagnostics.probe();
    if (probe != null && bits > 0) {
      probe.onStateSampled(part, property, player, bits / Byte.SIZE);
    }
  }
}
