package dev.ghostline.internal.world;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an entity needs only if it is placed, saved or restored. Most have none. */
public final class Keeping {
  /** A hash of each saved value as the level set it up, by the serial of its part. */
  public long @Nullable [] @Nullable [] levelValues;

  /** The components that its constructor or its level added, and that have been removed. */
  public final List<Part> removedParts = new ArrayList<>(0);

  /** Whether a client may have it in another state than its level gives it. */
  public boolean leftLevelState;

  /** The placed actor that owns it, while that is not loaded. */
  public @Nullable Object awaitedOwner;

  /** Set while it stands for a placed actor of this level that is not loaded. */
  @Nullable Level unloadedFrom;

  public boolean wasTornOff;

  /** Whether the save of a player who is leaving has it, so that the world's must not. */
  public boolean isPacked;

  /** What its last restore said of the save. */
  public @Nullable Object origin;
}
