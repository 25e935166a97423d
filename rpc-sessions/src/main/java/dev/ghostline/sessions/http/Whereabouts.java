package dev.ghostline.sessions.http;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.HostedWire;

/** What the lobby service tells a guest: the game with its candidates, and the servers to use. */
record Whereabouts(HostedWire.Game game, HostedWire.Servers servers, long toldAtNs) {
  private static final long FRESH_NS = 5 * Nanos.SECOND;

  static Whereabouts read(Form form) {
    return new Whereabouts(
        HostedWire.readGame(form), HostedWire.readServers(form), System.nanoTime());
  }

  boolean isFreshFor(Session session) {
    return game.session().id().equals(session.id()) && System.nanoTime() - toldAtNs < FRESH_NS;
  }
}
