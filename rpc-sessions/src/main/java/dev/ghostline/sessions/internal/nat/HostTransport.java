package dev.ghostline.sessions.internal.nat;

import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.internal.stun.Stun;
import dev.ghostline.sessions.internal.stun.StunMessage;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A server's socket, which punches holes toward its guests and answers their probes. It chooses no
 * path: each guest does, and the server follows as it does any client that changes its address. A
 * direct guest's datagrams pass untouched, under their real address.
 */
public final class HostTransport extends TraversingTransport {
  /** Longer than the second after which a stalled guest starts its keepalives. */
  private static final long UNHEARD_NS = 1500 * Nanos.MILLISECOND;

  private static final long WARNING_GAP_NS = 500 * Nanos.MILLISECOND;

  /** A server that sends nothing to a guest for this long has no connection with it. */
  private static final long CONNECTED_NS = 3 * Nanos.SECOND;

  private static final long FORGET_NS = 120 * Nanos.SECOND;

  private final Guests guests = new Guests();
  private Consumer<Candidates> listener = candidates -> {};

  public HostTransport(Transport socket) {
    super(socket);
  }

  /** Hears the candidates now, and at each change. It must not block. Any thread. */
  public void setListener(Consumer<Candidates> next) {
    synchronized (lock) {
      listener = next;
      next.accept(gatherer.candidates());
    }
  }

  /**
   * Takes a setup, unless another listener has replaced this one. A session that is still listed
   * must not undo a later one's choice of the relay alone. Any thread.
   */
  public void configureFor(Consumer<Candidates> owner, Setup setup) {
    synchronized (lock) {
      if (owner.equals(listener)) {
        configure(setup);
      }
    }
  }

  /**
   * Takes an offer from the lobby service. Any thread.
   *
   * @param source where that saw the guest
   */
  public void onOffer(Offer offer, InetAddress source) {
    Probes probes = new Probes(offer.secret(), true);
    synchronized (lock) {
      long nowNs = nowNs();
      Guest guest = guests.byId(probes.guestId);
      if (guest == null) {
        guest = guests.add(probes, source, nowNs);
      }
      if (guest != null) {
        guest.seenAtNs = nowNs;
        onCandidates(guest, offer.candidates(), offer.round(), nowNs);
        // The guest was given addresses that may be as old as a keepalive.
        gatherer.verify();
      }
    }
  }

  private void onCandidates(Guest guest, Candidates candidates, int round, long nowNs) {
    if (round > guest.round) {
      guest.round = round;
      guest.offered = candidates;
      guest.punch.start(nowNs);
    }
  }

  @Override
  void onProbe(StunMessage message, Route from, long nowNs) {
    Guest guest = guests.byId(message.text(Stun.USERNAME));
    if (guest == null || !guest.probes.isAuthentic(message)) {
      return;
    }
    if (message.messageClass() == Stun.SUCCESS) {
      if (guest.probes.isAnswerFrom(message, from)) {
        budget.onAnswer(from.address().getAddress());
      }
      return;
    }
    guest.seenAtNs = nowNs;
    if (!from.isRelayed()) {
      guests.learn(guest, from);
    } else if (Probes.stampNsOf(message) > guest.relayStampNs) {
      // Only the newest counts, or a replay would take the guest's packets elsewhere.
      guest.relayStampNs = Probes.stampNsOf(message);
      guests.learn(guest, from);
    }
    Candidates news = Probes.newsOf(message, from);
    if (news != null) {
      onCandidates(guest, news, Probes.roundOf(message), nowNs);
    }
    InetSocketAddress traded = message.address(Stun.XOR_RELAYED_ADDRESS);
    InetSocketAddress own = gatherer.candidates().relayed();
    if (traded != null) {
      guest.offered = new Candidates(guest.offered.direct(), traded);
    }
    byte[] answer =
        traded != null && own != null
            ? guest.probes.answerTrade(message, own)
            : guest.probes.answer(message, newsFor(from));
    sendOn(from, answer, answer.length, nowNs);
  }

  @Override
  @Nullable SocketAddress onGameDatagram(InetSocketAddress from, boolean isRelayed, long nowNs) {
    Guest guest = guests.at(from, isRelayed);
    if (guest != null) {
      guest.heardAtNs = nowNs;
      guest.seenAtNs = nowNs;
    } else if (gatherer.isRelayOnly() && !Route.isPrivate(from)) {
      // Any answer would tell one who tries many addresses that the host is at this one.
      return null;
    }
    return isRelayed ? guest : from;
  }

  @Override
  boolean route(byte[] data, int length, SocketAddress recipient, long nowNs) {
    boolean isRelayed = recipient instanceof Guest;
    Guest guest = isRelayed ? (Guest) recipient : guests.at(recipient, false);
    int connectionId = Wire.isSealed(data, length) ? Wire.connectionId(data) : 0;
    if (guest == null && connectionId != 0 && recipient instanceof InetSocketAddress moved) {
      guest = guests.follow(connectionId, moved);
    }
    if (guest != null) {
      // Anyone can get a handshake's reply, so that holds no place in the table.
      if (connectionId != 0) {
        guest.sentAtNs = nowNs;
        guest.connectionId = connectionId;
        if (recipient instanceof InetSocketAddress direct) {
          guest.playsAt = direct;
        }
      }
      if (guest.relay != null && (isRelayed || isStalled(nowNs))) {
        sendOn(guest.relay, data, length, nowNs);
      }
    }
    return isRelayed;
  }

  @Override
  void judgePaths(long nowNs, boolean candidatesChanged) {
    if (candidatesChanged) {
      listener.accept(gatherer.candidates());
    }
    for (int i = guests.all.size() - 1; i >= 0; i--) {
      Guest guest = guests.all.get(i);
      boolean isConnected = nowNs - guest.sentAtNs < CONNECTED_NS;
      if (candidatesChanged && (isConnected || nowNs - guest.seenAtNs < CONNECTED_NS)) {
        guest.punch.start(nowNs);
      }
      if (guest.punch.takeTurn(nowNs)) {
        punch(guest, nowNs);
      }
      if (isConnected
          && nowNs - guest.heardAtNs > UNHEARD_NS
          && nowNs - guest.warnedAtNs >= WARNING_GAP_NS) {
        warn(guest, nowNs);
      }
      if (!isConnected && nowNs - guest.seenAtNs > FORGET_NS) {
        guests.remove(guest);
      }
    }
  }

  private void punch(Guest guest, long nowNs) {
    for (InetSocketAddress address : guest.offered.direct()) {
      probe(guest, new Route(address, false), false, nowNs);
    }
    probeRelay(guest, false, nowNs);
  }

  /** Only the host can tell that a path has died in the guest's direction alone. */
  private void warn(Guest guest, long nowNs) {
    guest.warnedAtNs = nowNs;
    gatherer.verify();
    if (guest.playsAt != null) {
      probe(guest, new Route(guest.playsAt, false), true, nowNs);
    }
    probeRelay(guest, true, nowNs);
  }

  private void probeRelay(Guest guest, boolean unheard, long nowNs) {
    InetSocketAddress offered = guest.offered.relayed();
    if (guest.relay != null) {
      probe(guest, guest.relay, unheard, nowNs);
    }
    if (offered != null
        && gatherer.turn != null
        && (guest.relay == null || !offered.equals(guest.relay.address()))) {
      Route route = new Route(offered, true);
      byte[] request = guest.probes.request(route, nowNs, newsFor(route), 0, unheard);
      gatherer.turn.sendWithoutChannel(request, request.length, offered);
    }
  }

  private void probe(Guest guest, Route route, boolean unheard, long nowNs) {
    if (mayProbe(route, guest.network, nowNs)) {
      byte[] request = guest.probes.request(route, nowNs, newsFor(route), 0, unheard);
      sendOn(route, request, request.length, nowNs);
    }
  }
}
