package dev.ghostline.internal.observe;

import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.NetType;
import org.jspecify.annotations.Nullable;

/**
 * The classes of some recently removed actors and components, so that a call which came too late
 * can be named. Ids rise, so each place is overwritten only by a much later one, as a rule.
 */
final class Departed {
  private static final int PLACES = 1024;

  private final long[] ids = new long[PLACES];
  private final @Nullable NetType<?>[] types = new NetType<?>[PLACES];

  void add(Part part) {
    ids[placeOf(part.id())] = part.id();
    types[placeOf(part.id())] = part.type();
  }

  @Nullable NetType<?> typeOf(long id) {
    return ids[placeOf(id)] == id ? types[placeOf(id)] : null;
  }

  private static int placeOf(long id) {
    return (int) Math.floorMod(id, (long) PLACES);
  }
}
