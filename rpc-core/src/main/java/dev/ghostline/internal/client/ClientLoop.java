package dev.ghostline.internal.client;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.call.Outgoing;
import dev.ghostline.internal.call.Peer;
import dev.ghostline.internal.call.Peers;
import dev.ghostline.internal.call.Router;
import dev.ghostline.internal.endpoint.Connection;
import dev.ghostline.internal.endpoint.Inbox;
import dev.ghostline.internal.endpoint.Loop;
import dev.ghostline.internal.handshake.AddressRace;
import dev.ghostline.internal.handshake.Credentials;
import dev.ghostline.internal.handshake.Dialer;
import dev.ghostline.internal.handshake.Welcome;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.link.PathValidator;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.lane.ReliableLanes;
import dev.ghostline.internal.link.packet.Goodbye;
import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.state.receive.Receiver;
import dev.ghostline.internal.state.send.ViewerSender;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Itinerary;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's tick: the handshake first, and from then on its one connection. */
public final class ClientLoop extends Loop {
  /** What a client tells the game. */
  public interface Events {
    void onConnect();

    void onDisconnect(DisconnectReason reason);
  }

  /** Pings are the clock's samples, so they come fast until it has settled. */
  private static final long SETTLING = 3 * Nanos.SECOND;

  private static final long SETTLING_PING = 15 * Nanos.MILLISECOND;
  private static final long PING = 90 * Nanos.MILLISECOND;

  private final ClientSettings settings;
  private final Events events;
  private final SocketAddress server;
  private final long backlogLimit;
  private final Router router;
  private final Player player = new Player(message -> {});
  private final ServerClock clock = new ServerClock();
  private final InputSchedule inputs = new InputSchedule();
  private @Nullable AddressRace dialer;
  private @Nullable ClientConnection connection;
  private @Nullable ServerIdentity serverIdentity;
  private @Nullable DisconnectReason disconnectReason;
  private byte[] rejoinToken = {};
  private long controllerId;
  private boolean announced;

  /**
   * When the current step of the join runs out, by {@link #awakeNs}; it starts with the first tick.
   */
  private long joinDeadline = -1;

  public ClientLoop(
      Transport transport, List<SocketAddress> addresses, ClientSettings settings, Events events) {
    super(transport, true, settings.types(), settings.limits());
    this.settings = settings;
    this.events = events;
    server = addresses.get(0);
    backlogLimit = Terms.effectiveBacklog(limits.backlogBytes());
    router =
        new Router(
            scene,
            diagnostics,
            new Peers() {
              @Override
              public @Nullable Peer server() {
                return controllerId == 0 ? null : connection;
              }
            },
            limits,
            port.backlog.bodies,
            this::post);
    Receiver receiver =
        new Receiver(
            scene,
            player,
            Terms.MOST_NESTING,
            () ->
                close(
                    new DisconnectReason(
                        DisconnectReason.Kind.LOAD_FAILED,
                        "the constructor of the controller, or of one of its components, threw")));
    Agreement agreement = new Agreement(receiver);
    dialer =
        new AddressRace(
            addresses,
            address ->
                new Dialer(transport, address, settings.plaintext(), settings.pin(), agreement));
    scene.setCalls(router);
    if (!settings.inputsEveryTick()) {
      scene.isInputTick =
          () -> connection == null || inputs.isDue(now, connection.link.serverTickNs());
    }
    scene.setListener(receiver);
    port.start(heartbeat);
  }

  /** This client's controller, while it is connected. */
  public @Nullable Entity controller() {
    Part part = isClosed() || controllerId == 0 ? null : scene.find(controllerId);
    return part == null ? null : part.entity();
  }

  public @Nullable ServerIdentity serverIdentity() {
    return serverIdentity;
  }

  public @Nullable DisconnectReason disconnectReason() {
    return disconnectReason;
  }

  public byte[] rejoinToken() {
    return rejoinToken.clone();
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
    return connection == null || controllerId == 0 ? List.of() : List.of(connection.link.lanes());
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
  private void readClock() {
    scene.estimatedMicros = clock.microsAt(now);
    scene.serverMicros = Math.max(scene.serverMicros, scene.estimatedMicros);
  }

  @Override
  protected boolean onDatagram(byte[] data, int length, SocketAddress sender, long arrival) {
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
      return false;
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
    }
    boolean queued = dialer != null && dialer.hasCookie();
    if (controllerId == 0
        && awakeNs > joinDeadline + (queued ? 2 * limits.timeout().toNanos() : 0)) {
      close(
          new DisconnectReason(
              DisconnectReason.Kind.TIMEOUT,
              queued
                  ? PeerText.address(server) + " answered, but was too busy to agree on keys"
                  : connection == null
                      ? "there was no answer from " + PeerText.address(server)
                      : "the server did not decide on the login in time"));
    }
  }

  @Override
  protected void sendAll() {
    if (dialer != null) {
      dialer.tick(now);
    }
    if (connection != null) {
      assembler.send(connection, now, inputs.onSend(now));
    }
  }

  @Override
  protected void disconnectAll(DisconnectReason reason) {
    disconnectReason = reason;
    if (connection != null) {
      connection.reason = reason;
      player.presence = null;
      heartbeat.remove(connection.link.session());
      if (reason.kind() != DisconnectReason.Kind.LEFT) {
        connection.discard();
      }
      finish(connection);
      Inbox.abandon(connection, router.dispatcher());
    }
    diagnostics.disconnected(connection == null ? server : connection.address(), null, reason);
    events.onDisconnect(reason);
  }

  private final class Agreement implements Dialer.Outcome {
    private final Receiver receiver;

    Agreement(Receiver receiver) {
      this.receiver = receiver;
    }

    @Override
    public void onAgreed(Session session, Welcome welcome, @Nullable ServerIdentity identity) {
      Terms own = Terms.ofClient(limits);
      Terms agreed = own.agreeWith(welcome.terms(), true);
      dialer = null;
      serverIdentity = identity;
      joinDeadline = awakeNs + 2 * limits.timeout().toNanos();
      router.adopt(agreed);
      receiver.limitTo(agreed.receiveBytes());
      connection = new ClientConnection(session, agreed, receiver);
      heartbeat.add(session);
      scene.itinerary().setListener(connection);
      // A server that will refuse the schema has no need of the secrets.
      boolean matches = welcome.schemaHash() == settings.types().hash();
      Credentials credentials =
          new Credentials(
              settings.types().hash(),
              own,
              matches ? settings.rejoinToken() : new byte[0],
              matches ? settings.login() : new byte[0]);
      connection.link.lanes().write(Message.LOGIN, 0, credentials.write(scratch.clear()));
    }

    @Override
    public void onFailed(DisconnectReason reason) {
      close(reason);
    }
  }

  private final class ClientConnection extends Connection implements Itinerary.Listener {
    private final Receiver receiver;
    private final long openedAt = now;

    ClientConnection(Session session, Terms terms, Receiver receiver) {
      super(ClientLoop.this, session, terms);
      this.receiver = receiver;
      link.lanes().openWindow(Math.max(limits.receiveWindowBytes(), 2 * terms.receiveBytes()));
    }

    void read(BitReader in, int length, long arrival) {
      int kind = in.readInt(Wire.KIND_BITS);
      onHeard(now);
      link.onDatagram(length, kind == Wire.STALLED);
      switch (kind) {
        case Wire.CLOSE -> close(Goodbye.read(in));
        case Wire.PATH -> PathValidator.answer(in, port, link.session(), scratch);
        case Wire.TRAFFIC -> readTraffic(in, arrival);
        default -> {}
      }
    }

    private void readTraffic(BitReader in, long arrival) {
      IncomingPacket packet = inbox.packet;
      link.read(in, arrival, packet);
      clock.onPacket(packet);
      scene.heardMicros = Math.max(scene.heardMicros, packet.serverMicros);
      scene.serverTickNs = link.serverTickNs();
      if (controllerId == 0) {
        readClock();
      }
      if (packet.state.remaining() > 0) {
        packet.spoiled |= !receiver.readSection(packet.state, packet.number, packet.serverMicros);
      }
      link.finishReading(packet);
      inbox.dispatch(this, router.dispatcher());
      receiver.endPacket(packet.number, !packet.spoiled, link.lanes().isMainHandled());
      receiver.commit();
      announce();
    }

    /**
     * Shows what waited for an actor that the game has placed since. Values are decoded only now.
     */
    void commitLateChanges() {
      try {
        if (isOpen()) {
          receiver.commitFully();
        }
      } catch (Throwable e) {
        onUnreadable(e);
      }
    }

    private void announce() {
      if (!announced && controller() != null && !scene.isHalted()) {
        announced = true;
        events.onConnect();
      }
    }

    @Override
    protected boolean onMessage(Message message, boolean reliable) {
      if (controllerId == 0) {
        if (reliable) {
          onAdmission(message);
        } else {
          router.dispatcher().skip(this, message, DropCause.NO_ACTOR);
        }
      } else if (message.tag == Message.BATCH) {
        // What came before it must not be what forces a commit in its middle.
        receiver.commit();
        return link.lanes().hasBatch(message);
      } else if (!receiver.handle(message)) {
        MalformedException.check(
            message.isCall() || message.tag == Message.REPLY || message.tag == Message.TRAVEL,
            "a message is of an unknown kind");
        receiver.commitFully();
        announce();
        if (scene.isHalted()) {
          return false;
        }
        if (message.isCall()) {
          return router.dispatcher().deliver(this, message, reliable);
        }
        if (message.tag == Message.TRAVEL) {
          follow(message);
        } else {
          router.replies().deliver(this, message);
        }
      }
      return true;
    }

    private void follow(Message travel) {
      MalformedException.check(
          announced && travel.target > scene.itinerary().level().epoch, "a travel is out of turn");
      byte[] name = travel.body.readSized(Itinerary.MOST_NAME_BYTES);
      scene
          .itinerary()
          .moveTo(new String(name, StandardCharsets.UTF_8), travel.target, receiver::leaveBehind);
    }

    @Override
    public void onDeparted() {
      player.leaveLevel();
    }

    @Override
    public void onReady() {
      player.inLevel = true;
      link.lanes().write(Message.LOADED, scene.itinerary().level().epoch, scratch.clear());
    }

    @Override
    public void onFailed() {
      close(
          DisconnectReason.Kind.LOAD_FAILED,
          "the level \"" + scene.itinerary().level().name + "\" could not be loaded");
    }

    private void onAdmission(Message message) {
      if (message.tag == Message.MANIFEST) {
        close(DisconnectReason.Kind.SCHEMA_MISMATCH, settings.types().differences(message.body));
        return;
      }
      MalformedException.check(
          message.tag == Message.ACCEPT, "the server spoke before it accepted the login");
      rejoinToken = message.body.readSized(Credentials.TOKEN_BYTES);
      receiver.expectController(message.target);
      controllerId = message.target;
      player.presence = this;
    }

    @Override
    public @Nullable ViewerSender sender() {
      return null;
    }

    @Override
    protected long usualPingInterval() {
      return now - openedAt < SETTLING ? SETTLING_PING : PING;
    }

    @Override
    public @Nullable Player player() {
      return null;
    }

    @Override
    public boolean has(Entity entity) {
      return true;
    }

    @Override
    public void send(Outgoing message) {
      BitWriter body = message.body.bits;
      if (message.isReliable()) {
        link.lanes().write(message.envelope(), body.array(), body.byteLength(), null);
        checkBacklog(backlogLimit);
      } else {
        link.unreliable()
            .add(
                message.method(),
                message.envelope().target,
                link.lanes().main().written(),
                body.array(),
                body.byteLength());
      }
    }

    @Override
    public void close(DisconnectReason why) {
      if (reason == null) {
        reason = why;
        ClientLoop.this.close(why);
      }
    }
  }
}
