package dev.ghostline.sessions.internal.nat;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.internal.stun.Stun;
import dev.ghostline.sessions.internal.stun.StunMessage;
import dev.ghostline.sessions.internal.stun.TurnClient;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's socket, on which its host has one address whatever the path. Datagrams to and from
 * anyone else pass untouched.
 *
 * <p>It looks for paths in rounds. In each it tells the host its candidates, and both probe the
 * other's. A round starts when either's candidates change, and by the clock while there is no
 * direct path that works. The lobby service is asked only while the relay cannot carry the news.
 */
public final class GuestTransport extends TraversingTransport {
  /** How long the first offer waits for a mapping, which would otherwise need a second. */
  private static final long GATHERING_NS = 500 * Nanos.MILLISECOND;

  private static final long FIRST_ROUND_GAP_NS = 2 * Nanos.SECOND;
  private static final long LONGEST_ROUND_GAP_NS = 60 * Nanos.SECOND;

  /** While there is no trusted path. The relay's are probed whether or not they have answered. */
  private static final long SEARCH_GAP_NS = 150 * Nanos.MILLISECOND;

  /** After this the host is probably gone, and the search slows down. */
  private static final long EAGER_NS = 10 * Nanos.SECOND;

  /** Keeps the relayed path ready beside a direct one, and this guest in the host's table. */
  private static final long STANDBY_GAP_NS = 10 * Nanos.SECOND;

  /** An older answer has waited through a stall, and says little about the present. */
  private static final long STALE_NS = 3 * Nanos.SECOND;

  /** A client that sends nothing to this host for so long has left it, as for another server. */
  private static final long LEFT_NS = 15 * Nanos.SECOND;

  private final PeerAddress hostAddress = new HostAddress();
  private final PathChoice choice = new PathChoice();
  private final Punch punch = new Punch();
  private final String secret;
  private final Probes probes;
  private final Consumer<Offer> lobby;

  private Candidates host;
  private long newestHostStampNs = -1;
  private boolean hostChanged;

  /** Since its last probe as a standby, and since this end's allocation changed. */
  private boolean relayHasAnswered;

  private int round;
  private long roundAtNs;
  private long roundGapNs = FIRST_ROUND_GAP_NS;
  private long offeredAtNs = Nanos.LONG_AGO;
  private long searchingSinceNs;
  private long probedAtNs = Nanos.LONG_AGO;
  private long sentAtNs;

  /**
   * Starts to look for a path at the first poll.
   *
   * @param lobby passes an offer on, if it can. It must not block.
   */
  public GuestTransport(
      Transport socket, Setup setup, String secret, Candidates host, Consumer<Offer> lobby) {
    super(socket);
    this.secret = secret;
    this.host = host;
    this.lobby = lobby;
    probes = new Probes(secret, false);
    configure(setup);
  }

  /** What the client connects to. */
  public SocketAddress hostAddress() {
    return hostAddress;
  }

  /** Any thread. */
  public NetPath path() {
    synchronized (lock) {
      Route current = choice.current();
      if (current == null) {
        return NetPath.NONE;
      }
      return current.isRelayed() ? NetPath.RELAYED : NetPath.DIRECT;
    }
  }

  /** Why the relay has not helped, as a clause. Any thread. */
  public String relayTrouble() {
    synchronized (lock) {
      TurnClient turn = gatherer.turn;
      if (turn == null) {
        return "the lobby service has no relay";
      }
      if (turn.relayed() == null) {
        return turn.trouble();
      }
      return host.relayed() == null
          ? "the host has no place on the relay"
          : "the host does not answer through the relay";
    }
  }

  /** Takes the host's candidates from the lobby service's answer to an offer. Any thread. */
  public void onHostCandidates(Candidates candidates) {
    synchronized (lock) {
      hostChanged |= !candidates.equals(host);
      host = candidates;
    }
  }

  @Override
  public SocketAddress resolve(SocketAddress address) {
    return address == hostAddress ? address : super.resolve(address);
  }

  @Override
  public List<SocketAddress> resolveAll(SocketAddress address) {
    return address == hostAddress ? List.of(address) : super.resolveAll(address);
  }

  @Override
  void onProbe(StunMessage message, Route from, long nowNs) {
    if (!probes.isAuthentic(message)) {
      return;
    }
    long stampNs = Probes.stampNsOf(message);
    if (message.messageClass() == Stun.SUCCESS) {
      if (!probes.isAnswerFrom(message, from) || nowNs - stampNs > STALE_NS) {
        return;
      }
      budget.onAnswer(from.address().getAddress());
      choice.onAnswer(from, stampNs, nowNs);
      relayHasAnswered |= from.isRelayed();
      InetSocketAddress traded = message.address(Stun.XOR_RELAYED_ADDRESS);
      if (traded != null) {
        onHostCandidates(new Candidates(host.direct(), traded));
      }
    } else if (stampNs > newestHostStampNs - STALE_NS) {
      newestHostStampNs = Math.max(newestHostStampNs, stampNs);
      if (Probes.saysUnheard(message)) {
        choice.onUnheard(nowNs);
      }
      if (!from.isRelayed()) {
        byte[] answer = probes.answer(message, null);
        sendOn(from, answer, answer.length, nowNs);
      }
      // The host's router is open to this route now, and it may be one that nobody knew of.
      if (isWorthProbing(from)) {
        probe(from, nowNs);
      }
    } else {
      return;
    }
    Candidates news = Probes.newsOf(message, from);
    if (news != null) {
      onHostCandidates(news);
    }
  }

  @Override
  @Nullable SocketAddress onGameDatagram(InetSocketAddress from, boolean isRelayed, long nowNs) {
    Route current = choice.current();
    if (current != null && current.isRelayed() == isRelayed && current.address().equals(from)) {
      choice.onHeard();
      return hostAddress;
    }
    // The host follows a move only after a round trip, and a client heeds seals, not senders.
    return isRelayed ? hostAddress : from;
  }

  @Override
  boolean route(byte[] data, int length, SocketAddress recipient, long nowNs) {
    Route current = choice.current();
    if (recipient == hostAddress && current != null) {
      sentAtNs = nowNs;
      choice.onSend(nowNs);
      sendOn(current, data, length, nowNs);
      Route standby = isStalled(nowNs) ? choice.standby() : null;
      if (standby != null && !current.isRelayed()) {
        sendOn(standby, data, length, nowNs);
      }
    }
    return recipient == hostAddress;
  }

  @Override
  void judgePaths(long nowNs, boolean candidatesChanged) {
    if (nowNs - sentAtNs > LEFT_NS && choice.current() != null) {
      return;
    }
    choice.tick(nowNs);
    relayHasAnswered &= !candidatesChanged;
    Route current = choice.current();
    boolean isSearching = current == null || choice.isInDoubt();
    if (!isSearching) {
      searchingSinceNs = nowNs;
    }
    boolean isEager = isSearching && nowNs - searchingSinceNs < EAGER_NS;
    if (isEager) {
      roundGapNs = FIRST_ROUND_GAP_NS;
    }
    boolean wantsBetter =
        isSearching || (current != null && current.isRelayed() && !gatherer.isRelayOnly());
    if (round == 0
        ? gatherer.hasMapping() || nowNs >= GATHERING_NS
        : candidatesChanged || hostChanged || (wantsBetter && nowNs - roundAtNs >= roundGapNs)) {
      startRound(nowNs, isSearching, candidatesChanged);
    }
    if (punch.takeTurn(nowNs)) {
      punch(nowNs);
    }
    long gapNs = isEager ? SEARCH_GAP_NS : isSearching ? FIRST_ROUND_GAP_NS : STANDBY_GAP_NS;
    if (round > 0 && nowNs - probedAtNs >= gapNs) {
      probedAtNs = nowNs;
      if (current != null && choice.isInDoubt()) {
        gatherer.verify();
        if (!current.address().equals(host.relayed())) {
          ask(current, nowNs);
        }
      }
      probeRelay(nowNs);
      relayHasAnswered = false;
    }
  }

  private void startRound(long nowNs, boolean isSearching, boolean candidatesChanged) {
    round++;
    roundAtNs = nowNs;
    roundGapNs =
        candidatesChanged || hostChanged
            ? FIRST_ROUND_GAP_NS
            : Math.min(LONGEST_ROUND_GAP_NS, 2 * roundGapNs);
    hostChanged = false;
    punch.start(nowNs);
    if (isSearching && (candidatesChanged || nowNs - offeredAtNs >= FIRST_ROUND_GAP_NS)) {
      offeredAtNs = nowNs;
      lobby.accept(new Offer(secret, round, gatherer.candidates()));
    }
  }

  private void punch(long nowNs) {
    for (InetSocketAddress address : host.direct()) {
      Route route = new Route(address, false);
      if (isWorthProbing(route)) {
        probe(route, nowNs);
      }
    }
    probeRelay(nowNs);
  }

  private boolean isWorthProbing(Route route) {
    Route current = choice.current();
    return current == null
        || choice.isInDoubt()
        || route.isRelayed()
        || route.rank() < current.rank();
  }

  private void probeRelay(long nowNs) {
    InetSocketAddress relayed = host.relayed();
    if (relayed != null) {
      ask(new Route(relayed, true), nowNs);
    }
    // A silent standby may mean that neither end knows the other's allocation, as after a quick
    // join or the relay's restart. That must be mended while there is a path to tell it on.
    InetSocketAddress own = gatherer.candidates().relayed();
    Route current = choice.current();
    if (!relayHasAnswered
        && own != null
        && current != null
        && !current.isRelayed()
        && !choice.isInDoubt()) {
      byte[] request = probes.tradeRelayed(current, nowNs, own);
      sendOn(current, request, request.length, nowNs);
    }
  }

  private void probe(Route route, long nowNs) {
    if (mayProbe(route, "the host", nowNs)) {
      ask(route, nowNs);
    }
  }

  private void ask(Route route, long nowNs) {
    byte[] request = probes.request(route, nowNs, newsFor(route), round, false);
    sendOn(route, request, request.length, nowNs);
  }

  private final class HostAddress extends PeerAddress {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable InetAddress source() {
      return null;
    }

    @Override
    public NetPath path() {
      return GuestTransport.this.path();
    }

    /** Any path may move to the relay later. */
    @Override
    public int maxDatagramBytes() {
      return MAX_DATAGRAM - TurnClient.CHANNEL_HEADER_BYTES;
    }

    @Override
    public String toString() {
      return "the host";
    }
  }
}
