package dev.ghostline.examples.blaster.rules;

import dev.ghostline.Schema;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedInt;

/**
 * What the host chooses of a match.
 *
 * @param lobbySize how many players the lobby waits for
 * @param warmUpSeconds how long they then wait in the arena
 * @param matchSeconds how long they fight
 * @param coolDownSeconds how long the scores stand before the next match
 */
public record Rules(
    int lobbySize, double warmUpSeconds, double matchSeconds, double coolDownSeconds) {
  /** How many players a server takes. */
  public static final int MOST_PLAYERS = 32;

  /** How often a fighter's controls are read, a second. Weapons count their delays in these. */
  public static final int STEP_RATE = 60;

  /** How often the server ticks and sends, a second. */
  public static final int SERVER_RATE = 30;

  /** The classes that replicate. */
  public static final Schema SCHEMA =
      Schema.of(
          BlasterGame.class,
          BlasterPlayer.class,
          Fighter.class,
          Movement.class,
          Vitals.class,
          Buffs.class,
          Inventory.class,
          Combat.class,
          Figure.class,
          Weapon.class,
          Pickup.class,
          Projectile.class,
          NetTransform.class,
          PredictedInt.class,
          ReplayChannel.class);
}
