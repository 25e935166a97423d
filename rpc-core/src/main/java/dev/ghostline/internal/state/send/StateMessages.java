package dev.ghostline.internal.state.send;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.observe.StateSampler;
import dev.ghostline.internal.state.capture.ActorState;
import dev.ghostline.internal.state.capture.Frame;
import dev.ghostline.internal.state.capture.OverlayWriter;
import dev.ghostline.internal.state.capture.PartState;
import dev.ghostline.internal.state.capture.Row;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.world.Part;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the state that travels on the main lane. Each message has only what the viewer may lack
 * once it has handled those before it, so a stall queues what changed and not the whole state.
 *
 * <pre>
 * ANCHOR = standing | var tick | var microseconds of the state | first:1
 *          | has row:1 [small(row) small(tick - version)]
 *          | {1 small(serial of a removed part)} 0 | {1 part} 0 | overlay
 * part   = small(serial) | new:1 [small(class) packed:1 | for a component: default:1 [small(ordinal): to another build] var id]
 *          | var(mask / 2)
 * STATE  = var version's tick | var microseconds | overlay
 * </pre>
 *
 * Later updates build on an ANCHOR, and wait for it. One without a row was frozen in the middle of
 * a tick, and another ANCHOR or a DESPAWN follows it. Nothing builds on a STATE.
 */
final class StateMessages {
  private final Frame frame;

  private final StateSampler sampler;
  private final OverlayWriter overlays = new OverlayWriter();
  private final BitWriter out = new BitWriter();
  private final List<PartState> parts = new ArrayList<>();

  StateMessages(Frame frame, StateSampler sampler) {
    this.frame = frame;

    this.sampler = sampler;
  }

  /** Encodes an ANCHOR of the captured values. It is valid until the next message. */
  BitWriter anchor(Watch watch, Standing standing, long mask, @Nullable Row row, long micros) {
    ActorState actor = watch.actor;
    standing.write(out.clear());
    out.writeVar(frame.tick());
    out.writeVar(micros);
    out.writeBit(!watch.written);
    out.writeBit(row != null);
    if (row != null) {
      out.writeSmall(row.number());
      out.writeSmall(frame.tick() - row.versionTick());
    }
    IntArrayList removed = actor.removedSerials;
    int unsent = watch.written ? actor.removalCount - watch.sentRemovals : 0;
    for (int i = removed.size() - unsent; i < removed.size(); i++) {
      out.writeBit(true);
      out.writeSmall(removed.getInt(i));
    }
    out.writeBit(false);
    long since = watch.written ? watch.knownStamp() : Stamps.NEVER;
    actor.listParts(mask == watch.sentMask ? since : Stamps.NEVER, watch.build, parts);
    for (int i = 0; i < parts.size(); i++) {
      writePart(watch, parts.get(i), mask);
    }
    out.writeBit(false);
    return withOverlay(watch, mask, since);
  }

  private void writePart(Watch watch, PartState state, long mask) {
    Part part = state.part;
    boolean isNew = part.serial() > watch.sentSerial;
    if (!isNew && state.maskWithin(mask) == state.maskWithin(watch.sentMask)) {
      return;
    }
    out.writeBit(true);
    out.writeSmall(part.serial());
    out.writeBit(isNew);
    if (isNew) {
      out.writeSmall(watch.build.idOf(part.type()));
      out.writeBit(state.packed);
      if (part.serial() > 0) {
        out.writeBit(part.isDefault());
        if (part.isDefault() && !watch.build.isOwn()) {
          out.writeSmall(part.ordinal());
        }
        out.writeVar(part.id());
      }
    }
    out.writeVar(state.maskWithin(mask) >>> 1);
  }

  /** Encodes a STATE with the newest version of the row that the viewer has. */
  BitWriter state(Watch watch, Row row) {
    out.clear().writeVar(row.versionTick());
    out.writeVar(row.versionMicros);
    long since = watch.knownStamp();
    watch.actor.listParts(since, watch.build, parts);
    return withOverlay(watch, row.mask, since);
  }

  private BitWriter withOverlay(Watch watch, long mask, long sinceStamp) {
    sampler.forgetValues();
    overlays.setMeter(sampler.isOn() ? sampler : null);
    overlays.begin();
    for (int i = 0; i < parts.size(); i++) {
      PartState part = parts.get(i);
      if (part.part.serial() > watch.sentSerial) {
        overlays.write(out, part, 0, part.maskWithin(mask) | Audiences.INITIAL, Stamps.NEVER);
      } else {
        overlays.write(
            out, part, part.maskWithin(watch.sentMask), part.maskWithin(mask), sinceStamp);
      }
    }
    overlays.finish(out);
    parts.clear();
    return out;
  }

  /** Notes that the message last encoded is going to the viewer. */
  void onQueued(Watch watch, long mask) {
    ActorState actor = watch.actor;
    sampler.onMessage(actor.entity, watch.player, out.bitLength());
    watch.written = true;
    watch.sentMask = mask;
    watch.sentSerial = Math.max(watch.sentSerial, actor.highestSerial());
    watch.sentRemovals = actor.removalCount;
    watch.reliableStamp = actor.stamp();
  }

  void endTick() {
    sampler.forgetValues();
    out.clearAndShrink();
  }
}
