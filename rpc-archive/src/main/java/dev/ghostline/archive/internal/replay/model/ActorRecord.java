package dev.ghostline.archive.internal.replay.model;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A recorded actor. A player is named by the id of their controller, and 0 names nobody. */
public final class ActorRecord {
  public final long id;

  /** The actor itself, and then its components in the order of their coming. */
  public final List<PartRecord> parts = new ArrayList<>(2);

  public long ownerId;
  public long player;

  /** The server time that its values are from. */
  public long updateMicros;

  /** Of this frame. */
  public boolean standingChanged;

  public boolean wasCalled;
  boolean touched;

  /** Only the server knows these. Null admits every player. */
  public boolean isAutonomous;

  public @Nullable LongOpenHashSet admitted;

  ActorRecord(long id) {
    this.id = id;
  }

  public PartRecord root() {
    return parts.get(0);
  }

  /** Whether no group, rule or mode hides it from a player. */
  public boolean admits(long viewer) {
    return admitted == null || admitted.contains(viewer);
  }
}
