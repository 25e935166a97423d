package dev.ghostline.examples.blaster.rules;

import dev.ghostline.gameplay.rewind.Pose;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A client's service that hears of what there is to show. Vectors are valid only in the call. */
public interface Effects {
  /** For a client that shows nothing. */
  Effects NONE = new Effects() {};

  /** A weapon was fired. Each client hears of each shot once at most. */
  default void fired(Fighter shooter, WeaponKind weapon) {}

  /** A bullet or pellet went from a weapon to a point in no time. */
  default void traced(Fighter shooter, Vector3fc end) {}

  /** A bullet or pellet struck a fighter or a wall, as this client sees them. */
  default void struck(Vector3fc point, boolean fighter) {}

  /** A grenade bounced. */
  default void bounced(Vector3fc point) {}

  /** A rocket or grenade went off. */
  default void exploded(Vector3fc point, float radius) {}

  /** The server has counted a hit for this client's player. */
  default void hitConfirmed(boolean head) {}

  /** The boxes that the server judged this player's last shot against. */
  default void rewound(Pose pose, boolean hit) {}

  /** Someone was eliminated. The attacker is null if they have left. */
  default void eliminated(
      @Nullable BlasterPlayer attacker, BlasterPlayer victim, WeaponKind weapon) {}

  /** The server has something to say. It may hold a player's name, so show it as plain text. */
  default void announced(String text) {}
}
