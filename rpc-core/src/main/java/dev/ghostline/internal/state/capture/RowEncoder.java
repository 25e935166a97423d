package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.state.codec.DeltaCodec;
import dev.ghostline.internal.state.codec.UpdateHeader;
import dev.ghostline.internal.state.model.History;
import dev.ghostline.net.Transport;
import java.util.Arrays;

/**
 * Encodes a row's newest version for the viewers that have it as of one or two earlier ticks.
 *
 * <pre>
 * update = delta [small(bits) overlay: if the delta says so] | small(bits) overlay: with no baseline
 * </pre>
 *
 * An overlay has a length so that a client which already shows something newer can skip it.
 */
public final class RowEncoder {
  /** Which baselines an update was encoded from. The row's history may have lost the others. */
  public enum Basis {
    BOTH,
    BASE_ONLY,
    NEITHER,
    /** It would not fit any packet, and nothing was written. */
    TOO_LARGE
  }

  private static final int MOST_BITS = Transport.MAX_DATAGRAM * Byte.SIZE;

  private final DeltaCodec codec = new DeltaCodec();
  private final OverlayWriter overlays = new OverlayWriter();
  private final BitWriter overlay = new BitWriter();
  private double[] bitsBySlot = {};

  public Basis encode(BitWriter out, Row row, long baseTick, long olderTick) {
    int base = row.at(baseTick);
    int older = base == History.NONE || olderTick == UpdateHeader.NONE ? base : row.at(olderTick);
    boolean hasDelta = base != History.NONE;
    boolean hasOverlay = !hasDelta || row.needsOverlaySince(baseTick);
    if (hasOverlay && !overlays.writeUpdate(overlay.clear(), row, baseTick, hasDelta, MOST_BITS)) {
      return Basis.TOO_LARGE;
    }
    int start = out.bitLength();
    if (hasDelta) {
      codec.write(out, row, base, older, hasOverlay);
    }
    if (hasOverlay) {
      out.writeSmall(overlay.bitLength());
      out.append(overlay);
    }
    if (out.bitLength() - start > MOST_BITS) {
      out.truncate(start);
      return Basis.TOO_LARGE;
    }
    // Two baselines that are one version show no motion, and the client finds the same.
    return !hasDelta ? Basis.NEITHER : older == History.NONE ? Basis.BASE_ONLY : Basis.BOTH;
  }

  /** Encodes an update only to tell a meter what each value takes. */
  public void measure(
      BitWriter scratch, Row row, long baseTick, long olderTick, OverlayWriter.Meter meter) {
    overlays.setMeter(meter);
    Basis basis = encode(scratch, row, baseTick, olderTick);
    overlays.setMeter(null);
    if (basis == Basis.NEITHER) {
      return;
    }
    if (bitsBySlot.length < row.shape.widths.length) {
      bitsBySlot = new double[row.shape.widths.length];
    }
    Arrays.fill(bitsBySlot, 0);
    codec.addBitsOfSlots(row.shape, bitsBySlot);
    for (int i = 0, next = 0; i < row.shape.parts.length; i++) {
      PartState part = row.parts[i];
      for (int slot : row.shape.parts[i].slots) {
        meter.onValue(part.part, part.layout.fieldsBySlot[slot].property(), bitsBySlot[next++]);
      }
    }
  }
}
