package dev.ghostline.internal.replication;

import org.jspecify.annotations.Nullable;

/** The quantized state of an actor and its components at one tick. Pooled by its layout. */
final class Version {
  /** The tick of no version. Real ticks start above it. */
  static final long NONE = 0;

  private static final Object[] NO_BLOBS = {};

  final long[] slots;

  /**
   * Each a {@link Blob}, a {@link Snapshot}, or null for a value that was never captured. Versions
   * share them.
   */
  final @Nullable Object[] blobs;

  long tick;
  long micros;

  /** The memory that it holds and the version before it does not. */
  int bytes;

  Version(int slotCount, int blobCount) {
    slots = new long[slotCount];
    blobs = blobCount == 0 ? NO_BLOBS : new Object[blobCount];
  }

  void copyValues(Version other) {
    System.arraycopy(other.slots, 0, slots, 0, slots.length);
    if (blobs.length > 0) {
      System.arraycopy(other.blobs, 0, blobs, 0, blobs.length);
    }
  }
}
