package dev.ghostline.archive.internal.replay.record;

/**
 * What one recording, clip or spectator may have. Players are named by their controllers' ids.
 *
 * @param player whose actors it shows; 0 for the whole world
 * @param recipient who gets it; 0 for a file, which counts as a player who owns and joins nothing
 */
public record View(long player, long recipient, Disclosure disclosure, long lagMicros) {
  /** How much it gives away. */
  public enum Disclosure {
    /**
     * No conditional property, no call to an owner, and no actor that is hidden from the recipient.
     */
    PUBLIC,
    /** Also the conditional properties that the recipient would be sent. */
    CONDITIONS,
    /** All that the player was sent; or without one, all that there is. */
    SECRETS
  }

  public boolean hidesNothing() {
    return player == 0 && disclosure == Disclosure.SECRETS;
  }
}
