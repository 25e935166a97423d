package dev.ghostline.internal.interest;

import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import org.jspecify.annotations.Nullable;

/**
 * The tests of {@link Interest} that keep secrets, without those that only save bytes. An actor
 * that is merely far from a player is no secret to them.
 */
public final class Secrecy {
  /** A longer chain of followers counts as hidden, since climbing it for each costs its square. */
  private static final int LONGEST_CHAIN = 64;

  /** What it takes to know who may have an entity, from the least work to the most. */
  public enum Need {
    /** Everyone may. */
    NOTHING,
    /** Its owner, its group or its mode decides, which change only by events. */
    SETTINGS,
    /** A rule of the game's has a say, and may turn at any time. */
    RULE
  }

  private final Interest interest;
  private final Groups groups;
  private final boolean relevantWithoutPosition;

  public Secrecy(Scene scene, Interest interest, boolean relevantWithoutPosition) {
    this.interest = interest;
    groups = new Groups(scene.errors());
    this.relevantWithoutPosition = relevantWithoutPosition;
  }

  public Need needOf(Entity entity) {
    Need need = Need.NOTHING;
    Entity at = entity;
    for (int depth = 0; at != null && depth < LONGEST_CHAIN; depth++, at = leaderOf(at)) {
      if (at.exposure.rule() != null) {
        return Need.RULE;
      }
      need = at.exposure.group() != null || isOwnersAlone(at) ? Need.SETTINGS : need;
    }
    return at == null ? need : Need.SETTINGS;
  }

  /** Whether a player would have an entity if they stood beside it. It asks the game's rules. */
  public boolean admits(Player player, Entity entity) {
    if (entity.owningPlayer() == player) {
      return true;
    }
    Entity at = entity;
    for (int depth = 0; at != null && depth < LONGEST_CHAIN; depth++, at = leaderOf(at)) {
      Object group = at.exposure.group();
      if ((isOwnersAlone(at) && !isInParty(player, at))
          || (group != null && !groups.admits(player, group))
          || !interest.passesRule(at, player)) {
        return false;
      }
    }
    return at == null;
  }

  /** A party has what distance would keep from it, and so what has no position. */
  private boolean isInParty(Player player, Entity entity) {
    Object party = entity.exposure.party();
    return party != null
        && !entity.isController()
        && entity.exposure.mode() != Exposure.Mode.OWNER_ONLY
        && groups.admits(player, party);
  }

  private static @Nullable Entity leaderOf(Entity entity) {
    return entity.exposure.mode() == Exposure.Mode.AS_OWNER ? entity.owner() : null;
  }

  private boolean isOwnersAlone(Entity entity) {
    Exposure exposure = entity.exposure;
    return entity.isController()
        || switch (exposure.mode()) {
          case ALWAYS -> false;
          case OWNER_ONLY -> true;
          case AS_OWNER -> entity.owner() == null && !exposure.isPositioned();
          case BY_DISTANCE ->
              !exposure.isPositioned() && exposure.group() == null && !relevantWithoutPosition;
        };
  }
}
