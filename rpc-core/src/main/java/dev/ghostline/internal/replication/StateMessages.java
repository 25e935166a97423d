package dev.ghostline.internal.replication;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.lane.ReliableLanes;
import dev.ghostline.internal.world.Part;
import java.util.List;

/**
 * Writes the state that travels on the reliable lane.
 *
 * <pre>
 * ANCHOR = standing | var tick | var microseconds | baseline:1 [small(slot), small(age), var(microseconds earlier): if aged]
 *          | small(components) | part ... | var(mask / 2) | delta from zero | initial values of each new part
 * part   = small(type) | new:1 | for a component: var id, and if new, small(serial of a default one, or 0)
 * STATE  = rebase:1 | var tick | var microseconds | update header | delta
 * </pre>
 *
 * An anchor that is no baseline was frozen in the middle of a tick. Another anchor or a despawn
 * follows it.
 */
final class StateMessages {
  private final ClientView view;
  private final Replicator replicator;
  private final Baselines baselines;
  private final ReliableLanes lanes;

  StateMessages(ClientView view, Replicator replicator, Baselines baselines, ReliableLanes lanes) {
    this.view = view;
    this.replicator = replicator;
    this.baselines = baselines;
    this.lanes = lanes;
  }

  /** Encodes the entity as it is at this moment, because the client is about to see less of it. */
  BitWriter freeze(Watch watch, Standing standing) {
    Version version = replicator.captureAside(watch.state);
    BitWriter out = encodeAnchor(watch, standing, view.maskOf(watch, standing), version, false);
    watch.state.layout.recycle(version);
    return out;
  }

  void writeAnchor(Watch watch, Standing standing, boolean exact) {
    ActorState state = watch.state;
    Version version = replicator.current(state, exact);
    if (watch.slot < 0) {
      watch.slot = baselines.allocate(watch);
      state.put(watch.indexInState, watch);
    }
    watch.mask = view.maskOf(watch, standing);
    baselines.show(watch.slot, state.layout.project(watch.mask));
    send(
        watch,
        Message.ANCHOR,
        encodeAnchor(watch, standing, watch.mask, version, true),
        version.tick);
    baselines.rebase(watch.slot, version.tick, replicator.tick, watch.messageEnd);
  }

  private BitWriter encodeAnchor(
      Watch watch, Standing standing, long mask, Version version, boolean isBaseline) {
    Layout layout = watch.state.layout;
    List<Part> parts = watch.state.parts;
    BitWriter out = replicator.scratch.clear();
    standing.write(out);
    writeTime(out);
    out.writeBit(isBaseline);
    if (isBaseline) {
      out.writeSmall(watch.slot);
      out.writeSmall(replicator.tick - version.tick);
      if (version.tick != replicator.tick) {
        out.writeVar(replicator.micros() - version.micros);
      }
    }
    out.writeSmall(parts.size() - 1);
    for (int i = 0; i < parts.size(); i++) {
      writePart(out, parts.get(i), parts.get(i).serial() > watch.partsSent);
    }
    out.writeVar(mask >>> 1);
    DeltaCodec codec = replicator.updates.codec();
    codec.write(out, layout.project(mask), version, layout.zero, null);
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i).serial() > watch.partsSent) {
        codec.write(out, layout.initialOf(i, mask), version, layout.zero, null);
      }
    }
    replicator.sampler.onAnchor(watch, mask, version, out.bitLength());
    watch.partsSent = Math.max(watch.partsSent, parts.get(parts.size() - 1).serial());
    watch.written = true;
    return out;
  }

  private void writePart(BitWriter out, Part part, boolean isNew) {
    out.writeSmall(replicator.scene.types().idOf(part.type()));
    out.writeBit(isNew);
    if (part.serial() > 0) {
      out.writeVar(part.id());
      if (isNew) {
        out.writeSmall(part.isDefault() ? part.serial() : 0);
      }
    }
  }

  /**
   * Makes sure that the client has the entity's present state before whatever follows on the lane.
   */
  void writeAttached(Watch watch, Standing standing) {
    Version version = replicator.current(watch.state, true);

    if (view.maskOf(watch, standing) != watch.mask) {
      writeAnchor(watch, standing, true);
    } else if (version.tick > Math.max(watch.reliableTick, baselines.base[watch.slot])) {
      replicator.updates.makeRoom();
      writeUpdate(
          watch,
          replicator.updates.get(
              watch.state,
              baselines.projections[watch.slot],
              baselines.base[watch.slot],
              baselines.older[watch.slot]));
    }
  }

  /** Sends an update reliably. One that is too large for a packet becomes the baseline as well. */
  void writeUpdate(Watch watch, Update update) {
    boolean rebase = update.bits > view.largestUpdateBits;
    BitWriter out = replicator.scratch.clear();
    out.writeBit(rebase);
    writeTime(out);
    update.write(out, replicator.tick, replicator.micros());
    replicator.updates.copy(update, out);
    if (rebase && !view.fits(out)) {
      // Edits can be larger than what they lead to.
      writeAnchor(watch, watch.standing, false);
      return;
    }
    replicator.sampler.onUpdate(watch, update, out.bitLength());
    send(watch, Message.STATE, out, update.tick);
    if (rebase) {
      baselines.rebase(watch.slot, update.tick, replicator.tick, watch.messageEnd);
    }
  }

  private void writeTime(BitWriter out) {
    out.writeVar(replicator.tick);
    out.writeVar(replicator.micros());
  }

  private void send(Watch watch, int tag, BitWriter body, long versionTick) {
    if (view.checkFits(watch, body)) {
      lanes.write(tag, watch.state.entity.id(), body);
    }
    watch.messageEnd = lanes.main().written();
    watch.reliableTick = versionTick;
  }
}
