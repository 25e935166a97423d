package dev.ghostline.examples.raft.rules;

import org.jspecify.annotations.Nullable;

/**
 * What a player wants in one step.
 *
 * @param east -1 to 1; at the helm, the rudder
 * @param south -1 to 1; at the helm, the throttle astern
 * @param item what an action throws, stows or takes
 */
public record Intent(float east, float south, @Nullable Action action, Item item) {
  public static final Intent NONE = new Intent(0, 0, null, Item.STONE);
}
