package dev.ghostline.internal.replication;

import dev.ghostline.spi.NetObject;
import java.util.List;

/**
 * Reads ahead what is about to be needed. In a world larger than the processor's cache, the work on
 * an entity is a chain of waits for memory. A short loop over several entities lets those waits
 * overlap, and Java has no instruction that would ask for the same.
 */
final class Prefetcher {
  /** How many entities to fetch together. */
  static final int GROUP = 32;

  /** Only keeps the compiler from leaving the reads out. */
  long sum;

  void beforePoll(List<ActorState> states, int from) {
    int to = Math.min(states.size(), from + GROUP);
    long read = 0;
    for (int i = from; i < to; i++) {
      read += states.get(i).entity.exposure.period();
    }
    for (int i = from; i < to; i++) {
      ActorState state = states.get(i);
      // Asking for a type reads the head of the game's own object.
      read +=
          state.touchWatches()
              + (state.parts.get(0).instance.getClass() == NetObject.class ? 1 : 0);
    }
    for (int i = from; i < to; i++) {
      VersionRing ring = states.get(i).ring;
      if (ring.size() > 1) {
        read += touch(ring.newest()) + touch(ring.get(0)) + ring.get(1).micros;
      }
    }
    sum += read;
  }

  /** Fetches the versions at these ages, if the entity has changed on every tick. */
  void beforeEncoding(ActorState[] states, int count, int baseAge, int olderAge) {
    long read = 0;
    for (int i = 0; i < count; i++) {
      read += states[i].ring.size();
    }
    for (int i = 0; i < count; i++) {
      VersionRing ring = states[i].ring;
      int newest = ring.size() - 1;
      if (newest >= olderAge) {
        read +=
            touch(ring.get(newest))
                + touch(ring.get(newest - baseAge))
                + touch(ring.get(newest - olderAge));
      }
    }
    sum += read;
  }

  private static long touch(Version version) {
    return version.slots.length == 0 ? 0 : version.slots[version.slots.length - 1];
  }
}
