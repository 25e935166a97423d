package dev.ghostline;

/**
 * A {@linkplain World#subsystem subsystem} that a client keeps when it {@linkplain
 * NetClient#onTransfer moves to another server}, with the listeners that its factory registered.
 * Game thread.
 */
public interface SurvivesTransfer {
  /**
   * Runs when the old server's actors have ended and the server time has started over, before the
   * client's listeners hear of the move.
   */
  default void onTransfer() {}
}
