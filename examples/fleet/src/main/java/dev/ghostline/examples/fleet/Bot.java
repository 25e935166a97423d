package dev.ghostline.examples.fleet;

import dev.ghostline.NetClient;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.Sessions;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A player. Nothing here knows which provider the sessions have. */
final class Bot implements Runner.Referee {
  private static final int SEARCHES = 20;
  private static final long PAUSE_MILLIS = 250;

  private final Sessions sessions;
  private final Supplier<Transport> transport;
  private @Nullable String result;

  Bot(Sessions sessions, Supplier<Transport> transport) {
    this.sessions = sessions;
    this.transport = transport;
  }

  /** Runs one race, and returns "won" or "lost". */
  String play() throws InterruptedException {
    try (NetClient client = join()) {
      client.onConnect(player -> player.every(0.02, () -> act(client)));
      client.run(60);
      if (result == null) {
        throw new IllegalStateException("The race did not end: " + client.disconnectReason());
      }
      return result;
    }
  }

  private void act(NetClient client) {
    if (result != null) {
      client.close();
    } else if (client.controller().pawn() instanceof Runner runner) {
      runner.serverStep();
    }
  }

  /** Takes the fullest race, so that players gather. */
  private NetClient join() throws InterruptedException {
    NetClient.Builder client =
        NetClient.builder(Runner.schema()).service(Runner.Referee.class, this);
    for (int i = 0; i < SEARCHES; i++) {
      List<Session> races =
          sessions.await(sessions.find(SessionQuery.of(Runner.MATCH_TYPE))).sessions();
      for (Session race :
          races.stream().sorted(Comparator.comparingInt(Session::players).reversed()).toList()) {
        try {
          return sessions.await(sessions.join(race, client, transport));
        } catch (SessionException e) {
          switch (e.kind()) {
            case FULL, LOCKED, NOT_FOUND -> {} // Somebody was quicker.
            default -> throw e;
          }
        }
      }
      Thread.sleep(PAUSE_MILLIS);
    }
    throw new IllegalStateException("No race has room");
  }

  @Override
  public void onWin(Runner winner) {
    result = winner.isLocallyOwned() ? "won" : "lost";
  }
}
