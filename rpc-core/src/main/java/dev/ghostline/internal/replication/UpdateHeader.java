package dev.ghostline.internal.replication;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;

/**
 * Names the version that an update brings and its baselines, by their ticks.
 *
 * <pre>
 * small(tick - version) | var(microseconds earlier): if not 0 | small(version - base, or 0) | small(base - older, or 0): if based
 * </pre>
 */
class UpdateHeader {
  long tick;
  long micros;
  long base;
  long older;

  boolean sameAs(UpdateHeader other) {
    return tick == other.tick && base == other.base && older == other.older;
  }

  void write(BitWriter out, long sendTick, long sendMicros) {
    out.writeSmall(sendTick - tick);
    if (sendTick != tick) {
      out.writeVar(sendMicros - micros);
    }
    out.writeSmall(base == Version.NONE ? 0 : tick - base);
    if (base != Version.NONE) {
      out.writeSmall(older == Version.NONE ? 0 : base - older);
    }
  }

  void read(BitReader in, long sendTick, long sendMicros) {
    tick = sendTick - in.readSmall();
    MalformedException.check(tick > Version.NONE, "an update is from before the first tick");
    micros = sendTick == tick ? sendMicros : sendMicros - in.readCounter();
    base = earlier(tick, in);
    older = base == Version.NONE ? Version.NONE : earlier(base, in);
  }

  private static long earlier(long than, BitReader in) {
    long age = in.readSmall();
    MalformedException.check(age < than, "a baseline is from before the first tick");
    return age == 0 ? Version.NONE : than - age;
  }
}
