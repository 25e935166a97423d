package dev.ghostline.archive;

import dev.ghostline.PlayerController;
import dev.ghostline.archive.internal.replay.record.View;
import dev.ghostline.internal.util.Nanos;
import java.time.Duration;

/**
 * What a recording, a clip or a spectator shows, and how much it gives away. Unless it is told
 * otherwise, it has no conditional property, no {@code @Client} call, and no actor or multicast
 * that a group, a rule, a mode or an audience hid from its recipient at the time. A file's
 * recipient counts as a player who owns nothing and is in no group. Immutable.
 */
public final class Perspective {
  private static final Duration LONGEST_LAG = Duration.ofMillis(500);

  private final long player;
  private final View.Disclosure disclosure;
  private final Duration lag;

  private Perspective(long player, View.Disclosure disclosure, Duration lag) {
    this.player = player;
    this.disclosure = disclosure;
    this.lag = lag;
  }

  /** The whole world, at any distance. */
  public static Perspective overview() {
    return new Perspective(0, View.Disclosure.PUBLIC, Duration.ZERO);
  }

  /** The actors that a player had at each moment. The replay follows that player. */
  public static Perspective of(PlayerController player) {
    return new Perspective(player.netId(), View.Disclosure.PUBLIC, Duration.ZERO);
  }

  /**
   * Adds the conditional properties that the recipient would be sent, such as {@code SKIP_OWNER}
   * ones.
   */
  public Perspective withConditions() {
    return new Perspective(player, View.Disclosure.CONDITIONS, lag);
  }

  /**
   * Adds all that the player was sent, whatever is hidden from the recipient. For an overview that
   * is everything, every player's secrets included.
   */
  public Perspective withSecrets() {
    return new Perspective(player, View.Disclosure.SECRETS, lag);
  }

  /**
   * Draws all but the player's pawn this far behind it, as their own screen did. For a kill-cam
   * that is the server's time less the shot's. More than half a second counts as that.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public Perspective withViewLag(Duration viewLag) {
    if (viewLag.isNegative()) {
      throw new IllegalArgumentException("A view's lag cannot be negative, but is " + viewLag);
    }
    return new Perspective(
        player, disclosure, viewLag.compareTo(LONGEST_LAG) < 0 ? viewLag : LONGEST_LAG);
  }

  View viewFor(long recipient) {
    return new View(player, recipient, disclosure, lag.toNanos() / Nanos.MICROSECOND);
  }
}
