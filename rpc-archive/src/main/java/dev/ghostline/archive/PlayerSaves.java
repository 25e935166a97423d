package dev.ghostline.archive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Admission;
import dev.ghostline.World;
import dev.ghostline.archive.internal.vault.Vault;
import dev.ghostline.archive.storage.PlayerStore;

/**
 * Keeps each player's own things apart from the world, and gives them back before {@code onJoin}.
 * Those are the saved actors that their controller owns, directly or not, and the controller's own
 * saved members and components. A player is known by {@link Admission#withIdentity}. Game thread.
 *
 * <p>They are stored with each save of the world, and never sooner, so that a crash takes the world
 * and the players back to one moment.
 */
public final class PlayerSaves {
  private PlayerSaves() {}

  /**
   * Begins to keep the things of a server's players.
   *
   * @throws IllegalStateException if a player has joined, or they are kept already
   */
  public static void keep(World world, PlayerStore store) {
    Vault.of(world).keepPlayers(requireNonNull(store));
  }
}
