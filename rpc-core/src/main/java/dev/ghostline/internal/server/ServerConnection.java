package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.call.Outgoing;
import dev.ghostline.internal.endpoint.Connection;
import dev.ghostline.internal.endpoint.Inbox;
import dev.ghostline.internal.endpoint.Loop;
import dev.ghostline.internal.handshake.Acceptor;
import dev.ghostline.internal.handshake.Credentials;
import dev.ghostline.internal.handshake.Sources;
import dev.ghostline.internal.interest.Prioritizer;
import dev.ghostline.internal.interest.Viewer;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.PathValidator;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.state.send.EventQueue;
import dev.ghostline.internal.state.send.Vantage;
import dev.ghostline.internal.state.send.ViewerSender;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.util.TokenBucket;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A server's connection to one client: waiting for its login, playing, or saying goodbye. */
final class ServerConnection extends Connection implements Vantage, Viewer.Listener {
  private static final long PING_INTERVAL = 250 * Nanos.MILLISECOND;

  /** What a datagram counts for at least, since reading it has a cost whatever its size. */
  private static final int LEAST_DATAGRAM_COST = 64;

  final PathValidator path;
  final String source;
  final long agreementOrder;
  final long openedAt;

  /** When its login must be decided, by the server's {@link Loop#awakeNs}. */
  final long loginDeadlineNs;

  private final ServerLoop server;
  private final TokenBucket intake;

  /** These three are set while it carries a player. */
  @Nullable Seat seat;

  private @Nullable ViewerSender sender;
  private @Nullable Viewer viewer;

  /** Its player's last invitation to another server. */
  @Nullable Departure departure;

  /** Whether it has ended, but its client must wait before it moves on. */
  boolean withholdsGoodbye;

  boolean hasLoggedIn;

  /** Set once its login has named a build that the server accepts. */
  @Nullable PeerBuild build;

  /** Whether the game has been told of its end, so that only the goodbye is left. */
  boolean reaped;

  boolean peerSaidGoodbye;

  /** The client's goodbye, while the calls that it made before still wait for their turn. */
  private @Nullable DisconnectReason leaving;

  /** By the server's {@link Loop#awakeNs}. */
  long endedAt;

  long goodbyeAt = Nanos.LONG_AGO;

  ServerConnection(ServerLoop server, Acceptor.HalfOpen agreed) {
    super(server, agreed.session(), beforeLogin(Terms.ofServer(server.limits)));
    this.server = server;
    path = new PathValidator(server.port, link, server.random);
    openedAt = server.now;
    loginDeadlineNs = server.awakeNs + server.limits.timeout().toNanos();
    source = Sources.of(address());
    agreementOrder = agreed.order();
    double perSecond =
        2.0 * Math.max(Limits.DEFAULT.bytesPerSecond(), server.limits.bytesPerSecond());
    intake = new TokenBucket(perSecond, perSecond / 4, openedAt);
  }

  /**
   * Whether to read a packet rather than let it count as lost. A client that ignores congestion
   * control must not take the tick from the others.
   */
  boolean mayRead(int bytes, long arrival) {
    return intake.take(Math.max(LEAST_DATAGRAM_COST, bytes), Math.max(openedAt, arrival));
  }

  private static Terms beforeLogin(Terms own) {
    return new Terms(
        Limits.MIN_DATAGRAM,
        0,
        Credentials.MOST_BYTES,
        own.sendBytes(),
        own.collectionElements(),
        own.nesting(),
        own.propagateBytes(),
        0);
  }

  /** Starts to replicate to a player. */
  void carry(Seat taken) {
    seat = taken;
    server.waitingRoom.remove(this);
    taken.player.presence = this;
    taken.player.build = build;
    link.lanes().openWindow(server.limits.receiveWindowBytes());
    ViewerSender created =
        new ViewerSender(
            server.distribution.replicator,
            taken.player,
            new LinkSink(this, server.backlogs),
            server.port.backlog.bodies,
            this);
    sender = created;
    link.setStateListener(
        (packet, arrived) -> created.onFate(packet.stateNotes, packet.stateTick, arrived));
    viewer = server.distribution.interest.addViewer(taken.player, this);
  }

  /** Stops replicating. What the game has already said stays on the lanes. */
  void stopCarrying() {
    if (sender != null && viewer != null) {
      server.distribution.interest.removeViewer(viewer);
      sender.close();
      link.setStateListener(null);
    }
    sender = null;
    viewer = null;
  }

  void onGoodbye(DisconnectReason claim) {
    peerSaidGoodbye = true;
    leaving = believable(claim);
    leaveIfDrained();
  }

  /** A client may say why it left, but not that the server kicked or refused it. */
  private DisconnectReason believable(DisconnectReason claim) {
    return switch (claim.kind()) {
      case TIMEOUT, BACKLOG_OVERFLOW, LIMIT_EXCEEDED, MALFORMED, LOAD_FAILED -> claim;
      case SCHEMA_MISMATCH ->
          seat == null ? claim : new DisconnectReason(DisconnectReason.Kind.LEFT, "");
      default -> new DisconnectReason(DisconnectReason.Kind.LEFT, "");
    };
  }

  /**
   * The calls of a player who leaves were acknowledged, so those over a budget still get their
   * turn.
   */
  void leaveIfDrained() {
    if (leaving != null
        && isOpen()
        && !(seat != null
            && leaving.kind() == DisconnectReason.Kind.LEFT
            && Inbox.hasWaiting(this))) {
      close(leaving);
    }
  }

  @Nullable Viewer viewer() {
    return viewer;
  }

  @Override
  public @Nullable ViewerSender sender() {
    return sender;
  }

  @Override
  protected long usualPingInterval() {
    return PING_INTERVAL;
  }

  @Override
  protected boolean onMessage(Message message, boolean reliable) {
    if (seat == null) {
      MalformedException.check(
          message.tag == Message.LOGIN && !hasLoggedIn,
          "it sent something other than one login before it was admitted");
      hasLoggedIn = true;
      server.roster.onLogin(this, message.body);
    } else if (message.tag == Message.REPLY) {
      server.router().replies().deliver(this, message);
    } else if (message.tag == Message.TRANSFER && departure != null) {
      departure.onAnswer(message);
    } else if (message.tag == Message.LOADED) {
      server.arrivals.onLoaded(seat, message.target);
    } else {
      MalformedException.check(message.isCall(), "a client sent a message that only a server may");
      return server.router().dispatcher().deliver(this, message, reliable);
    }
    return true;
  }

  @Override
  public @Nullable Player player() {
    return seat == null ? null : seat.player;
  }

  @Override
  public boolean has(Part part) {
    return sender != null
        && sender.events.has(part.entity())
        && requireNonNull(build).has(part.type());
  }

  @Override
  public @Nullable PeerBuild build() {
    return build;
  }

  @Override
  public boolean follows(Entity entity) {
    return sender != null && sender.events.follows(entity);
  }

  @Override
  public void send(Outgoing message) {
    EventQueue to = requireNonNull(sender).events;
    Part part = message.part();
    Envelope envelope = message.envelope();
    if (!message.isReliable()) {
      Entity entity = requireNonNull(part).entity();
      server.distribution.interest.settle(entity);
      if (!to.queueUnreliable(entity, envelope, message.body.bits, message.shared())) {
        server.diagnostics().drop(part, message.method(), player(), DropCause.NO_ACTOR);
      }
      return;
    }
    require(to, part, message.isAttached(), envelope.lane);
    List<@Nullable Part> references = message.body.references;
    for (int i = 0; i < references.size(); i++) {
      require(to, references.get(i), false, envelope.lane);
    }
    to.queueMessage(envelope, message.body.bits, message.shared());
    server.backlogs.check(this);
  }

  private void require(EventQueue to, @Nullable Part part, boolean attach, int lane) {
    if (part != null) {
      server.distribution.interest.settle(part.entity());
      to.require(part.entity(), attach, lane);
    }
  }

  @Override
  public void close(DisconnectReason why) {
    if (reason == null) {
      // The silence after a goodbye is no accident.
      reason = leaving != null && why.kind() == DisconnectReason.Kind.TIMEOUT ? leaving : why;
      endedAt = server.awakeNs;
      server.waitingRoom.remove(this);
      if (seat != null) {
        seat.player.presence = null;
      }
      if (!deservesLastWords(why.kind())) {
        discard();
      }
      server.onClosed();
    }
  }

  /** Whether the reliable calls made before the end are still worth delivering. */
  private boolean deservesLastWords(DisconnectReason.Kind kind) {
    return !peerSaidGoodbye
        && (kind == DisconnectReason.Kind.KICKED
            || kind == DisconnectReason.Kind.TRANSFERRED
            || kind == DisconnectReason.Kind.VALIDATION_FAILED
            || kind == DisconnectReason.Kind.SERVER_SHUTDOWN);
  }

  @Override
  public double remoteness(Entity entity) {
    return Prioritizer.remoteness(requireNonNull(viewer), entity);
  }

  @Override
  public double travelled() {
    return requireNonNull(viewer).travelled();
  }

  @Override
  public boolean isRuledOut(Entity entity) {
    Player player = requireNonNull(viewer).player();
    return entity.owningPlayer() != player
        && !server.distribution.interest.passesRule(entity, player);
  }

  @Override
  public double weight(Entity entity) {
    return Prioritizer.weight(requireNonNull(viewer), entity);
  }

  @Override
  public void onEnter(Entity entity) {
    requireNonNull(sender).events.enter(entity);
  }

  @Override
  public void onLeave(Entity entity, Ending ending, boolean noticedLate) {
    requireNonNull(sender).events.leave(entity, ending, noticedLate);
  }
}
