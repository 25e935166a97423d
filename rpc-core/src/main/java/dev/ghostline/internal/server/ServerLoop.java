package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.call.Router;
import dev.ghostline.internal.endpoint.Inbox;
import dev.ghostline.internal.endpoint.Loop;
import dev.ghostline.internal.handshake.Acceptor;
import dev.ghostline.internal.handshake.Welcome;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.TickReport;
import dev.ghostline.internal.link.lane.ReliableLanes;
import dev.ghostline.internal.link.packet.Goodbye;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.state.send.ViewerSender;
import dev.ghostline.internal.util.Listeners;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.TickPhase;
import dev.ghostline.net.Transport;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.net.SocketAddress;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A server's tick: read every connection, let the game run, poll the world, and write to every
 * connection.
 */
public final class ServerLoop extends Loop {
  /** How long a closed connection may spend on its last reliable calls, and then on its goodbye. */
  private static final long LAST_WORDS = Nanos.SECOND;

  private static final long LINGER = 3 * Nanos.SECOND;
  private static final long GOODBYE_SPACING = 100 * Nanos.MILLISECOND;
  private static final long LEAST_HORIZON = 150 * Nanos.MILLISECOND;
  private static final long MOST_HORIZON = 2 * Nanos.SECOND;

  final SecureRandom random = new SecureRandom();
  public final Distribution distribution;
  final Roster roster;
  final BuildCheck builds;
  final Backlogs backlogs;
  final Arrivals arrivals = new Arrivals(this);
  final WaitingRoom waitingRoom = new WaitingRoom();
  final ServerEvents events;

  /** Null if it speaks plaintext. */
  public final @Nullable ServerIdentity identity;

  public Gate gate = new Gate() {};

  /** They run as it closes, when the players have left and all other actors are still there. */
  public final Listeners<Runnable> onClosing = new Listeners<>();

  private final LocalHub hub;
  private final Router router;
  private final Acceptor acceptor;
  private final List<ServerConnection> connections = new ArrayList<>();
  private final Int2ObjectOpenHashMap<ServerConnection> byId = new Int2ObjectOpenHashMap<>();

  private boolean mayNeedReaping;
  private long receivedAt = -1;
  private long sentAt;

  public ServerLoop(Transport transport, ServerSettings settings, ServerEvents events) {
    this(new LocalHub(transport), settings, events);
  }

  private ServerLoop(LocalHub hub, ServerSettings settings, ServerEvents events) {
    super(hub, false, settings.types(), settings.limits());
    this.hub = hub;
    this.events = events;
    identity = settings.key() == null ? null : settings.key().identity();
    distribution = new Distribution(scene, diagnostics, settings);
    roster = new Roster(this, settings, events);
    builds = new BuildCheck(this, settings);
    backlogs = new Backlogs(port, connections, limits);
    router = new Router(scene, diagnostics, distribution, limits, port.backlog.bodies, this::post);
    acceptor =
        new Acceptor(
            hub,
            random,
            settings.key(),
            limits.keyAgreementsPerSecond(),
            id ->
                new Welcome(
                    id,
                    settings.types().fullHash(),
                    Terms.ofServer(limits, settings.builds().hasChoice() ? Wire.OTHER_BUILDS : 0)),
            byId::containsKey);
    scene.setListener(distribution);
    scene.itinerary().setListener(arrivals);
    scene.setCalls(router);
    hub.network.setErrorListener(scene.errors()::report);
    if (settings.offloadsSending()) {
      port.offloadSending(LocalHub::isLocal, scene.errors()::report);
    }
    port.start(heartbeat);
  }

  public SocketAddress localAddress() {
    return hub.localAddress();
  }

  public void alsoListen(Transport transport) {
    hub.network.add(transport);
  }

  public <T extends Transport> T wrapTransport(Function<Transport, T> wrapper) {
    return hub.network.wrapFirst(wrapper);
  }

  /** A transport that reaches this server through memory, whatever address it is told. */
  public Transport openLocal() {
    return hub.open();
  }

  /** A controller that no player has, on which to rehearse a restore. */
  public Entity constructController() {
    return roster.constructController();
  }

  public List<Player> players() {
    return roster.players();
  }

  /** Whether an entity is relevant to a player, as last judged. */
  public boolean isRelevant(Entity entity, Player player) {
    return player.presence instanceof ServerConnection connection
        && distribution.interest.wasJudgedRelevant(requireNonNull(connection.viewer()), entity);
  }

  /** Says in a sentence or two what decided {@link #isRelevant}. */
  public String explainRelevancy(Entity entity, Player player) {
    if (!(player.presence instanceof ServerConnection connection)) {
      return player.left ? "The player has left." : "The player is not connected.";
    }
    String reason = distribution.interest.explain(requireNonNull(connection.viewer()), entity);
    return isRelevant(entity, player) && !connection.has(entity.root)
        ? reason + " Its spawn has yet to be sent."
        : reason;
  }

  @Override
  public Router router() {
    return router;
  }

  @Override
  protected DisconnectReason ownCloseReason() {
    return new DisconnectReason(DisconnectReason.Kind.SERVER_SHUTDOWN, "");
  }

  @Override
  protected List<ReliableLanes> liveLanes() {
    List<ReliableLanes> live = new ArrayList<>();
    for (ServerConnection connection : connections) {
      if (connection.seat != null && !connection.link.isDiscarded()) {
        live.add(connection.link.lanes());
      }
    }
    return live;
  }

  @Override
  protected boolean hasLeavingPeer() {
    return connections.stream().anyMatch(each -> each.peerSaidGoodbye && each.isOpen());
  }

  @Override
  protected void beforeDatagrams() {
    if (receivedAt >= 0) {
      scene.serverTickNs = TickReport.smooth(scene.serverTickNs, now - receivedAt);
    }
    receivedAt = now;
    scene.serverMicros = now / Nanos.MICROSECOND;
    for (int i = 0; i < connections.size(); i++) {
      ServerConnection connection = connections.get(i);
      connection.budget().beginTick();
      try {
        inbox.drain(connection);
        connection.leaveIfDrained();
      } catch (Throwable e) {
        connection.onUnreadable(e);
      }
    }
  }

  @Override
  protected boolean onDatagram(byte[] data, int length, SocketAddress sender, long arrival) {
    if (!Wire.isSealed(data, length)) {
      return acceptor.onDatagram(data, length, sender, now);
    }
    ServerConnection connection = byId.get(Wire.connectionId(data));
    BitReader in;
    if (connection != null) {
      in = inbox.open(connection.link.session(), data, length);
    } else {
      Acceptor.HalfOpen agreed = acceptor.halfOpen(Wire.connectionId(data));
      in = agreed == null ? null : inbox.open(agreed.session(), data, length);
      connection = agreed == null || in == null ? null : establish(agreed);
    }
    if (connection == null || in == null || !connection.mayRead(length, arrival)) {
      return false;
    }
    try {
      read(connection, in, length, sender, arrival);
    } catch (Throwable e) {
      connection.onUnreadable(e);
    }
    return true;
  }

  /** Returns null for the straggler of a handshake that a newer one from its address overtook. */
  private @Nullable ServerConnection establish(Acceptor.HalfOpen agreed) {
    Session session = agreed.session();
    acceptor.complete(session);
    for (int i = 0; i < connections.size(); i++) {
      ServerConnection other = connections.get(i);
      if (other.isOpen() && other.link.session().peer().equals(session.peer())) {
        if (other.agreementOrder > agreed.order()) {
          return null;
        }
        other.close(DisconnectReason.Kind.REPLACED, "a new connection came from the same address");
      }
    }
    ServerConnection connection = new ServerConnection(this, agreed);
    connections.add(connection);
    byId.put(session.id(), connection);
    heartbeat.add(session);
    waitingRoom.add(connection);
    return connection;
  }

  private void read(
      ServerConnection connection, BitReader in, int length, SocketAddress sender, long arrival) {
    int kind = in.readInt(Wire.KIND_BITS);
    connection.onHeard(now);
    connection.link.onDatagram(length, kind == Wire.STALLED);
    if (kind == Wire.CLOSE) {
      connection.onGoodbye(Goodbye.read(in));
    } else if (kind == Wire.PATH) {
      connection.path.onAnswer(in, sender, arrival);
    } else if (!connection.link.isDiscarded()) {
      if (!sender.equals(connection.link.session().peer())) {
        connection.path.onStranger(sender, length, now, scratch);
      }
      if (kind == Wire.TRAFFIC) {
        connection.link.read(in, arrival, inbox.packet);
        // Once it has ended no call runs, so none may be acknowledged.
        if (connection.isOpen()) {
          connection.link.finishReading(inbox.packet);
          inbox.dispatch(connection, router.dispatcher());
        }
      }
    }
  }

  @Override
  protected void afterDatagrams(boolean wasStalled) {
    acceptor.tick(now);
    for (int i = 0; i < connections.size(); i++) {
      ServerConnection connection = connections.get(i);
      if (connection.isOpen()) {
        connection.checkSilence(now, wasStalled);
      }
      if (connection.isOpen() && connection.seat == null && awakeNs > connection.loginDeadlineNs) {
        connection.close(DisconnectReason.Kind.TIMEOUT, "the login was not decided in time");
      }
    }
    arrivals.expire();
    reap();
    roster.expire(null);
  }

  void onClosed() {
    mayNeedReaping = true;
  }

  /**
   * Tells the game of the connections that have ended. It waits for a safe point, since a hook may
   * be what ended them.
   */
  void reap() {
    while (mayNeedReaping) {
      mayNeedReaping = false;
      for (int i = 0; i < connections.size(); i++) {
        ServerConnection connection = connections.get(i);
        if (connection.reason != null && !connection.reaped) {
          reap(connection, connection.reason);
        }
      }
    }
  }

  private void reap(ServerConnection connection, DisconnectReason reason) {
    connection.reaped = true;
    heartbeat.remove(connection.link.session());

    connection.stopCarrying();
    if (connection.seat != null) {
      Inbox.abandon(connection, router.dispatcher());
    }
    diagnostics.disconnected(connection.address(), connection.player(), reason);
    if (reason.kind() != DisconnectReason.Kind.LEFT
        && reason.kind() != DisconnectReason.Kind.TRANSFERRED
        && reason.kind() != DisconnectReason.Kind.SERVER_SHUTDOWN) {
      scene
          .errors()
          .info("The connection from {} ended: {}", PeerText.address(connection.address()), reason);
    }
    if (connection.seat != null) {
      router.replies().disconnect(connection, reason);
      roster.onDisconnected(connection.seat, reason);
    }
  }

  @Override
  protected void sendAll() {
    reap();
    distribution.updateInterest(now);
    diagnostics.phase(TickPhase.POLL);
    distribution.replicator.capture(horizon());
    distribution.tell(ServerObserver::onCaptured);
    diagnostics.phase(TickPhase.SEND);
    // All messages go first, so that the limits on backlogs are checked before anything is sent.
    for (int i = 0; i < connections.size(); i++) {
      ViewerSender sender = connections.get(i).sender();
      if (sender != null) {
        sender.flush();
      }
      backlogs.check(connections.get(i));
    }
    int kept = 0;
    for (int i = 0; i < connections.size(); i++) {
      ServerConnection connection = connections.get(i);
      if (connection.isOpen()) {
        assembler.send(connection, now);
      }
      if (!connection.reaped || linger(connection)) {
        connections.set(kept++, connection);
      }
    }
    while (connections.size() > kept) {
      connections.remove(connections.size() - 1);
    }
    distribution.replicator.endTick();
    sentAt = now;
  }

  /**
   * How long a baseline stays useful: until the slowest connection has had a chance to acknowledge
   * two newer ones.
   */
  private long horizon() {
    long slowest = 0;
    for (int i = 0; i < connections.size(); i++) {
      if (connections.get(i).sender() != null) {
        slowest = Math.max(slowest, connections.get(i).link.roundTrip().timeout());
      }
    }
    long periodNs = distribution.replicator.longestPeriodTicks() * (now - sentAt);
    return Math.min(MOST_HORIZON, Math.max(LEAST_HORIZON, 2 * (slowest + periodNs)));
  }

  /**
   * Delivers a closed connection's last calls and then its goodbye. Returns false once it can be
   * forgotten.
   */
  private boolean linger(ServerConnection connection) {
    long since = connection.withholdsGoodbye ? 0 : awakeNs - connection.endedAt;
    if (connection.peerSaidGoodbye || since > LINGER) {
      connection.discard();
      byId.remove(connection.link.session().id());
      return false;
    }
    if (connection.withholdsGoodbye
        || (connection.link.lanes().backlog() > 0 && since <= LAST_WORDS)) {
      assembler.send(connection, now);
    } else if (now - connection.goodbyeAt >= GOODBYE_SPACING) {
      connection.goodbyeAt = now;
      connection.discard();
      sayGoodbye(connection, 1);
    }
    return true;
  }

  @Override
  protected void disconnectAll(DisconnectReason reason) {
    distribution.tell(ServerObserver::onClose);
    connections.forEach(connection -> connection.close(reason));
    reap();
    roster.expire(reason);
    onClosing.fire(Runnable::run, scene.errors()::report);
    for (ServerConnection connection : connections) {
      if (!connection.peerSaidGoodbye) {
        finish(connection);
      }
      connection.discard();
    }
  }
}
