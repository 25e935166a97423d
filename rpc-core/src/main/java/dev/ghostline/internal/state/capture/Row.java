package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.state.model.History;
import dev.ghostline.internal.state.model.RowShape;
import org.jspecify.annotations.Nullable;

/**
 * An actor under one visibility mask and as one build has it, with the recent versions of the slots
 * that this shows. All viewers of a row get the same bits, and a change that they may not see makes
 * no new version.
 */
public final class Row extends History {
  public final ActorState actor;
  public final long mask;

  /**
   * A build that has the actor as this row's viewers do. It is the server's own wherever that does.
   */
  final PeerBuild build;

  /** The packed parts, as that build has them. */
  final PartState[] parts;

  public final Block block;

  /** Its place in the block, 0 to 63. */
  public final int place;

  /** The server's time at its newest version. */
  public long versionMicros;

  /** The tick of the last change that is not in its slots. */
  long overlayTick;

  /** Where the actor was when the row was given its block. */
  double homeX;

  double homeY;
  double homeZ;

  /** False once the actor's packed parts are no longer those of its shape. */
  boolean live = true;

  int subscribers;
  @Nullable Row next;

  Row(ActorState actor, long mask, PeerBuild build, RowShape shape, Block block, int place) {
    super(shape);
    this.build = build;
    parts = actor.packedFor(build);
    this.actor = actor;
    this.mask = mask;

    this.block = block;
    this.place = place;
  }

  public long bit() {
    return 1L << place;
  }

  /** The row's number on the wire. */
  public int number() {
    return block.number * Long.SIZE + place;
  }

  public long versionTick() {
    return block.versionTicks[place];
  }

  /** Whether an update from the row as it was at a tick needs more than its slots. */
  public boolean needsOverlaySince(long tick) {
    return overlayTick > tick;
  }

  /** Adds the actor's captured values as the newest version, by way of an array as long as it. */
  void addVersion(long tick, long micros, long[] scratch) {
    int at = 0;
    for (int i = 0; i < parts.length; i++) {
      for (int slot : shape.parts[i].slots) {
        scratch[at++] = parts[i].valueOf(slot);
      }
    }
    add(tick, scratch);
    versionMicros = micros;
  }
}
