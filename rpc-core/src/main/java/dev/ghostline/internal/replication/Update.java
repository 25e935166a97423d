package dev.ghostline.internal.replication;

import org.jspecify.annotations.Nullable;

/**
 * One entity's newest version, encoded once for every connection that shares its baselines and
 * mask.
 */
final class Update extends UpdateHeader {
  @Nullable Update next;
  @Nullable Projection projection;

  /** The ticks that the connection had acknowledged. */
  long wantedBase;

  long wantedOlder;

  /** Where its bits are in the tick's shared buffer. */
  int offset;

  int bits;
}
