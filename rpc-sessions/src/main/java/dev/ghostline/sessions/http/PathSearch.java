package dev.ghostline.sessions.http;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.PeerProvider.Line;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.HostedWire;
import dev.ghostline.sessions.internal.Workers;
import dev.ghostline.sessions.internal.nat.GuestTransport;
import dev.ghostline.sessions.internal.nat.Offer;
import dev.ghostline.sessions.internal.nat.Setup;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs a guest's transport until it has a path, so that a join which cannot work fails with its
 * cause. It carries that transport's offers to the lobby service, during the game too.
 */
final class PathSearch {
  /** Four rounds of punching, and well within the default timeout of an operation. */
  private static final long PATIENCE_NS = 7500 * Nanos.MILLISECOND;

  private static final long POLL_NS = 2 * Nanos.MILLISECOND;

  private final LobbyClient lobby;
  private final Workers requests;
  private final String sessionId;
  private final boolean relayOnly;
  private final GuestTransport transport;

  /** Offers that come while one is under way replace each other. */
  private final AtomicReference<@Nullable Offer> unsent = new AtomicReference<>();

  private final AtomicBoolean isSending = new AtomicBoolean();
  private volatile HostedWire.Servers servers;
  private volatile boolean offersLieUnread;
  private volatile @Nullable SessionException refusal;

  PathSearch(LobbyClient lobby, Workers requests, Whereabouts host, Transport socket) {
    this.lobby = lobby;
    this.requests = requests;
    sessionId = host.game().session().id();
    relayOnly = host.game().relayOnly();
    servers = host.servers();
    Setup setup = Setups.of(lobby, servers, socket.localAddress(), null, relayOnly);
    transport =
        new GuestTransport(
            socket, setup, HostedWire.newSecret(), host.game().candidates(), this::offer);
  }

  /** Blocks. The transport is its caller's game thread's afterwards. */
  Line run() {
    long startNs = transport.nanoTime();
    while (true) {
      transport.poll((data, length, sender, arrivalNanos) -> {});
      if (transport.path() != NetPath.NONE) {
        return new Line(transport, transport.hostAddress());
      }
      SessionException refused = refusal;
      if (Thread.currentThread().isInterrupted()
          || transport.nanoTime() - startNs > PATIENCE_NS
          || (refused != null && refused.kind() == Kind.NOT_FOUND)) {
        SessionException failure = refused != null ? refused : explain();
        transport.close();
        throw failure;
      }
      transport.idle(POLL_NS);
    }
  }

  private SessionException explain() {
    if (offersLieUnread) {
      return new SessionException(
          Kind.NOT_FOUND,
          "The host has gone: it no longer answers the lobby service. Ask it for a new code.");
    }
    return new SessionException(
        Kind.NO_PATH,
        relayOnly
            ? "The host takes players only through the relay, and " + transport.relayTrouble() + "."
            : "There is no direct path to the host, and "
                + transport.relayTrouble()
                + ". Forward the game's UDP port on the host's router, or let someone else host.");
  }

  private void offer(Offer offer) {
    unsent.set(offer);
    sendUnlessBusy();
  }

  private void sendUnlessBusy() {
    if (unsent.get() != null && isSending.compareAndSet(false, true)) {
      var unused =
          requests
              .submit(this::send)
              .whenComplete(
                  (sent, error) -> {
                    isSending.set(false);
                    if (error == null) {
                      sendUnlessBusy();
                    }
                  });
    }
  }

  /** A failure is only noted: the transport offers again for as long as it has no path. */
  private boolean send() {
    Offer offer = unsent.getAndSet(null);
    try {
      if (offer != null) {
        Form request = HostedWire.write(offer).put("id", sessionId);
        onAnswer(lobby.post(HostedWire.OFFERS, request, this::read));
      }
    } catch (SessionException e) {
      refusal = e;
    }
    return offer != null;
  }

  private Whereabouts read(Form answer) {
    offersLieUnread = answer.optional("unread") != null;
    return Whereabouts.read(answer);
  }

  private void onAnswer(Whereabouts host) {
    refusal = null;
    transport.onHostCandidates(host.game().candidates());
    if (!host.servers().equals(servers)) {
      servers = host.servers();
      transport.configure(Setups.of(lobby, servers, transport.localAddress(), null, relayOnly));
    }
  }
}
