package dev.ghostline.internal.client;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.call.Peer;
import dev.ghostline.internal.call.Peers;
import dev.ghostline.internal.call.Router;
import dev.ghostline.internal.endpoint.Inbox;
import dev.ghostline.internal.endpoint.Loop;
import dev.ghostline.internal.handshake.AddressRace;
import dev.ghostline.internal.handshake.Dialer;
import dev.ghostline.internal.handshake.Welcome;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.ReliableLanes;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.state.receive.Receiver;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.SchemaMismatch;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A client's tick: the handshake first, and from then on its one connection. Only a transfer has it
 * start over.
 */
public final class ClientLoop extends Loop {
  /** What a client tells the game. */
  public interface Events {
    default void onConnect() {}

    /** The actors of the server that it has left have ended, and the clock is at 0. */
    default void onTransfer(SocketAddress target) {}

    void onDisconnect(DisconnectReason reason);
  }

  private final ClientSettings settings;
  final Events events;
  final Follower follower;
  Route route;
  Router router;
  Player player;
  ServerClock clock = new ServerClock();
  private InputSchedule inputs = new InputSchedule();

  /** Where it goes once the present phase has unwound. */
  private @Nullable Route nextRoute;

  /** Replaced and never changed, so that one may leave while it is called. */
  List<ClientObserver> observers = new ArrayList<>();

  private Receiver receiver;
  private @Nullable AddressRace dialer;
  private @Nullable ClientConnection connection;
  private @Nullable ServerIdentity serverIdentity;
  private @Nullable DisconnectReason disconnectReason;

  /**
   * When the current step of the join runs out, by {@link #awakeNs}; it starts with the first tick.
   */
  private long joinDeadline = -1;

  public ClientLoop(Transport transport, Route route, ClientSettings settings, Events events) {
    super(transport, true, settings.types(), settings.limits());
    this.settings = settings;
    this.events = events;
    follower = new Follower(transport, settings);
    dial(route);
    if (!settings.inputsEveryTick()) {
      scene.isInputTick =
          () -> connection == null || inputs.isDue(now, connection.link.serverTickNs());
    }
    port.start(heartbeat);
  }

  private void dial(Route to) {
    route = to;
    player = new Player(message -> {});
    router =
        new Router(
            scene,
            diagnostics,
            new Peers() {
              @Override
              public @Nullable Peer server() {
                return isAdmitted() ? connection : null;
              }
            },
            limits,
            port.backlog.bodies,
            this::post);
    router.setTime(now);
    receiver =
        new Receiver(
            scene,
            player,
            Terms.MOST_NESTING,
            () ->
                close(
                    new DisconnectReason(
                        DisconnectReason.Kind.LOAD_FAILED,
                        "the constructor of the controller, or of one of its components, threw")));
    receiver.setObservers(observers);
    Agreement agreement = new Agreement();
    dialer =
        new AddressRace(
            to.addresses(),
            address ->
                new Dialer(port.transport(), address, settings.plaintext(), to.pin(), agreement));
    joinDeadline = -1;
    scene.setCalls(router);
    scene.setListener(receiver);
  }

  /**
   * The connection or the dial is over. That closes the client, unless it is on its way elsewhere.
   */
  void onEnded(DisconnectReason reason) {
    if (nextRoute == null) {
      nextRoute = isClosing() ? null : follower.next(route, isAdmitted(), reason);
    }
    if (nextRoute == null) {
      close(reason);
    }
  }

  private void moveOn(Route to) {
    nextRoute = null;
    boolean leavesWorld = isAdmitted();
    if (connection != null) {
      DisconnectReason reason = requireNonNull(connection.reason);
      hangUp(connection, reason);
      diagnostics.disconnected(connection.address(), null, reason);
      connection = null;
      router.replies().disconnectAll(reason);
      if (leavesWorld) {
        observers.forEach(ClientObserver::onClose);
        scene.itinerary().startOver();
        // Again, for the calls that endPlay made.
        router.replies().disconnectAll(reason);
      }
    }
    if (!scene.isHalted()) {
      clock = new ServerClock();
      inputs = new InputSchedule();
      scene.restartClock();
      scene.timeJumps += leavesWorld ? 1 : 0;
      dial(to);
    }
    if (leavesWorld && !scene.isHalted()) {
      events.onTransfer(to.addresses().get(0));
    }
  }

  private void hangUp(ClientConnection ended, DisconnectReason reason) {
    ended.reason = reason;
    player.presence = null;
    heartbeat.remove(ended.link.session());
    if (reason.kind() != DisconnectReason.Kind.LEFT) {
      ended.discard();
    }
    finish(ended);
    Inbox.abandon(ended, router.dispatcher());
  }

  /** That of the present connection, or of the one that is being dialled. */
  public Receiver receiver() {
    return receiver;
  }

  public void setObserving(ClientObserver observer, boolean observing) {
    List<ClientObserver> changed = new ArrayList<>(observers);
    changed.remove(observer);
    if (observing) {
      changed.add(observer);
    }
    observers = changed;
    receiver.setObservers(changed);
  }

  /** This client's controller, while it is connected. */
  public @Nullable Entity controller() {
    Part part =
        isClosed() || connection == null || !isAdmitted()
            ? null
            : scene.find(connection.controllerId);
    return part == null ? null : part.entity();
  }

  public @Nullable ServerIdentity serverIdentity() {
    return serverIdentity;
  }

  public @Nullable DisconnectReason disconnectReason() {
    return disconnectReason;
  }

  public byte[] rejoinToken() {
    return connection == null ? new byte[0] : connection.rejoinToken.clone();
  }

  public @Nullable SchemaMismatch schemaMismatch() {
    return connection == null ? null : connection.mismatch;
  }

  public Set<String> mods() {
    return connection == null ? Set.of() : connection.mods();
  }

  private boolean isAdmitted() {
    return connection != null && connection.controllerId != 0;
  }

  public ConnectionStats connectionStats() {
    return connection == null ? ConnectionStats.NONE : connection.stats();
  }

  @Override
  public Router router() {
    return router;
  }

  @Override
  protected DisconnectReason ownCloseReason() {
    return new DisconnectReason(DisconnectReason.Kind.LEFT, "");
  }

  @Override
  protected List<ReliableLanes> liveLanes() {
    return connection == null || !isAdmitted() ? List.of() : List.of(connection.link.lanes());
  }

  @Override
  protected void beforeDatagrams() {
    readClock();
    if (joinDeadline < 0) {
      joinDeadline = awakeNs + limits.timeout().toNanos();
    }
    if (connection != null) {
      connection.budget().beginTick();
    }
  }

  /** Rather than run backward, the game's clock waits. */
  void readClock() {
    if (route.pass() != null && !isAdmitted()) {
      // It may yet turn back to a server whose clock is behind this one's.
      return;
    }
    scene.heardMicros = connection == null ? 0 : connection.heardMicros;
    scene.estimatedMicros = clock.microsAt(now);
    scene.serverMicros = Math.max(scene.serverMicros, scene.estimatedMicros);
  }

  @Override
  protected boolean onDatagram(byte[] data, int length, SocketAddress sender, long arrival) {
    if (nextRoute != null) {
      return true;
    }
    if (dialer != null) {
      return dialer.onDatagram(data, length);
    }
    ClientConnection open = requireNonNull(connection);
    Session session = open.link.session();
    BitReader in =
        Wire.isSealed(data, length) && Wire.connectionId(data) == session.id()
            ? inbox.open(session, data, length)
            : null;
    if (in == null) {
      return follower.offer(data, length, sender);
    }
    try {
      open.read(in, length, arrival);
    } catch (Throwable e) {
      open.onUnreadable(e);
    }
    return true;
  }

  @Override
  protected void afterDatagrams(boolean wasStalled) {

    if (connection != null) {
      connection.checkSilence(now, wasStalled);
      connection.commitLateChanges();
      observers.forEach(ClientObserver::onReceived);
    }
    SocketAddress server = route.addresses().get(0);
    boolean queued = dialer != null && dialer.hasCookie();
    if (!isAdmitted() && awakeNs > joinDeadline + (queued ? 2 * limits.timeout().toNanos() : 0)) {
      end(
          new DisconnectReason(
              DisconnectReason.Kind.TIMEOUT,
              queued
                  ? PeerText.address(server) + " answered, but was too busy to agree on keys"
                  : connection == null
                      ? "there was no answer from " + PeerText.address(server)
                      : "the server did not decide on the login in time"));
    }
    if (nextRoute != null && !scene.isHalted()) {
      moveOn(nextRoute);
    }
  }

  private void end(DisconnectReason reason) {
    if (connection != null) {
      connection.close(reason);
    } else {
      onEnded(reason);
    }
  }

  @Override
  protected void sendAll() {
    if (dialer != null) {
      dialer.tick(now);
    }
    if (connection != null) {
      follower.tick(connection, scratch, now);
      assembler.send(connection, now, inputs.onSend(now));
    }
  }

  @Override
  protected void disconnectAll(DisconnectReason reason) {
    disconnectReason = reason;
    observers.forEach(ClientObserver::onClose);
    follower.forget();
    if (connection != null) {
      hangUp(connection, reason);
    }
    diagnostics.disconnected(
        connection == null ? route.addresses().get(0) : connection.address(), null, reason);
    events.onDisconnect(reason);
  }

  private final class Agreement implements Dialer.Outcome {
    @Override
    public void onAgreed(Session session, Welcome welcome, @Nullable ServerIdentity identity) {
      Terms own = Terms.ofClient(limits).toward(session.peer());
      Terms agreed = own.agreeWith(welcome.terms(), true);
      dialer = null;
      serverIdentity = identity;
      joinDeadline = awakeNs + 2 * limits.timeout().toNanos();

      router.adopt(agreed);
      receiver.limitTo(agreed.receiveBytes());
      connection = new ClientConnection(ClientLoop.this, session, agreed, receiver, welcome);
      heartbeat.add(session);
      scene.itinerary().setListener(connection);
      connection.logIn(settings, own, welcome);
    }

    @Override
    public void onFailed(DisconnectReason reason) {
      onEnded(reason);
    }
  }
}
