package dev.ghostline.sessions;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.net.Registration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Waits for enough players, then starts the hosted session and travels to the match, once. A player
 * counts while connected and in the present level. On the server's game thread.
 */
public final class Lobby {
  private final @Nullable Sessions sessions;
  private final NetServer server;
  private final int players;
  private final String level;
  private final List<Registration> listeners;
  private boolean waiting = true;

  private Lobby(@Nullable Sessions sessions, NetServer server, int players, String level) {
    this.sessions = sessions;
    this.server = server;
    this.players = players;
    this.level = requireNonNull(level);
    listeners =
        List.of(
            server.world().onPlayerLoaded(player -> checkSoon()),
            server.onBack(player -> checkSoon()));
  }

  /** Opens a lobby that travels to a level when this many are in, those already there included. */
  public static Lobby open(Sessions sessions, NetServer server, int players, String level) {
    return begin(requireNonNull(sessions), server, players, level);
  }

  /** Opens a lobby on a server that is not listed, as for a private game or a test. */
  public static Lobby open(NetServer server, int players, String level) {
    return begin(null, server, players, level);
  }

  private static Lobby begin(
      @Nullable Sessions sessions, NetServer server, int players, String level) {
    if (players < 1) {
      throw new IllegalArgumentException("A lobby waits for at least 1 player, not " + players);
    }
    Lobby lobby = new Lobby(sessions, server, players, level);
    lobby.checkSoon();
    return lobby;
  }

  /** Whether it has neither travelled nor been cancelled. */
  public boolean isWaiting() {
    return waiting;
  }

  /** How many more players it needs. */
  public int missing() {
    long present =
        server.players().stream()
            .filter(PlayerController::isConnected)
            .filter(PlayerController::hasLoadedLevel)
            .count();
    return (int) Math.max(0, players - present);
  }

  /** Travels now with whoever is in, if it is still waiting. */
  public void startNow() {
    if (waiting) {
      cancel();
      if (sessions != null) {
        // The match does not wait for the provider, which may be down and will catch up.
        var unused = sessions.start();
      }
      server.world().travel(level);
    }
  }

  /** Stops waiting, and stays in this level. */
  public void cancel() {
    listeners.forEach(Registration::remove);
    waiting = false;
  }

  /** After the game's own listeners have greeted the player in this level. */
  private void checkSoon() {
    server.execute(
        () -> {
          if (waiting && !server.isClosed() && missing() == 0) {
            startNow();
          }
        });
  }
}
