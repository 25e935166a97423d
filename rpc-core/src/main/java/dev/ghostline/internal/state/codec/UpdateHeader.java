package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;

/**
 * What the updates of one cohort have in common, by ticks. Mutable, so that it can be reused.
 *
 * <pre>
 * small(tick - version) | var(microseconds earlier): if that is not 0
 * | small(version - base), or 0 for none | small(base - older), or 0 for none: if there is a base
 * | tentative:1 [small(tick - anchor)]
 * </pre>
 */
public final class UpdateHeader {
  /** The tick of nothing. Real ticks start above it. */
  public static final long NONE = 0;

  /** When the rows took the values that these updates bring. */
  public long versionTick;

  public long versionMicros;

  /** The two baselines are the rows as they were at these ticks. With no base, it is an overlay. */
  public long baseTick;

  public long olderTick;

  /** The tick of an anchor that they build on, and that the client may lack yet. */
  public long anchorTick;

  public boolean isTentative() {
    return anchorTick != NONE;
  }

  public boolean sameAs(UpdateHeader other) {
    return versionTick == other.versionTick
        && baseTick == other.baseTick
        && olderTick == other.olderTick
        && anchorTick == other.anchorTick;
  }

  public void set(UpdateHeader other) {
    versionTick = other.versionTick;
    versionMicros = other.versionMicros;
    baseTick = other.baseTick;
    olderTick = other.olderTick;
    anchorTick = other.anchorTick;
  }

  public void write(BitWriter out, long tick, long micros) {
    out.writeSmall(tick - versionTick);
    if (tick != versionTick) {
      out.writeVar(micros - versionMicros);
    }
    out.writeSmall(baseTick == NONE ? 0 : versionTick - baseTick);
    if (baseTick != NONE) {
      out.writeSmall(olderTick == NONE ? 0 : baseTick - olderTick);
    }
    out.writeBit(isTentative());
    if (isTentative()) {
      out.writeSmall(tick - anchorTick);
    }
  }

  public void read(BitReader in, long tick, long micros) {
    versionTick = readTickUpTo(tick, in);
    versionMicros = tick == versionTick ? micros : micros - in.readCounter();
    baseTick = readTickBefore(versionTick, in);
    olderTick = baseTick == NONE ? NONE : readTickBefore(baseTick, in);
    anchorTick = in.readBit() ? readTickUpTo(tick, in) : NONE;
  }

  /** Reads a tick as its age. */
  public static long readTickUpTo(long latest, BitReader in) {
    long age = in.readSmall();
    MalformedException.check(age < latest, "state is from before the first tick");
    return latest - age;
  }

  private static long readTickBefore(long later, BitReader in) {
    long tick = readTickUpTo(later, in);
    return tick == later ? NONE : tick;
  }
}
