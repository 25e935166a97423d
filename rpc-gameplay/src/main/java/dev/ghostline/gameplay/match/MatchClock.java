package dev.ghostline.gameplay.match;

/**
 * Pauses a match's countdown. While it is paused, {@link GameState#timeLeft} stands on every side,
 * and no phase ends by itself. Actors, timers and the server's time go on. Game thread.
 */
public final class MatchClock {
  private final GameState game;

  MatchClock(GameState game) {
    this.game = game;
  }

  /** The one clock of a match. */
  public static MatchClock of(GameState game) {
    return game.matchClock;
  }

  /** Whether it is paused. A client learns of a change half a round trip later. */
  public boolean isPaused() {
    return game.matchClockStoppedAt != Double.POSITIVE_INFINITY;
  }

  /**
   * Stops the countdown, or lets it go on from where it stood. A pause lasts through changes of
   * phase and travels.
   *
   * @throws IllegalStateException on a client
   */
  public void setPaused(boolean paused) {
    if (!game.hasAuthority()) {
      throw new IllegalStateException("Only the server may pause the clock of " + game);
    }
    if (paused != isPaused()) {
      double secondsLeft = game.timeLeft();
      game.matchClockStoppedAt = paused ? game.world().serverTime() : Double.POSITIVE_INFINITY;
      game.endIn(secondsLeft);
    }
  }

  /** The server time by which the countdown goes. */
  double now() {
    return isPaused() ? game.matchClockStoppedAt : game.world().serverTime();
  }
}
