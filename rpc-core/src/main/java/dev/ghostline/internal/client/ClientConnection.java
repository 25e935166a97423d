package dev.ghostline.internal.client;

import dev.ghostline.internal.call.Outgoing;
import dev.ghostline.internal.endpoint.Connection;
import dev.ghostline.internal.handshake.Credentials;
import dev.ghostline.internal.handshake.Pass;
import dev.ghostline.internal.handshake.Welcome;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.PathValidator;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.packet.Goodbye;
import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.schema.BuildOffer;
import dev.ghostline.internal.schema.Manifest;
import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.state.model.Dialect;
import dev.ghostline.internal.state.receive.Receiver;
import dev.ghostline.internal.state.send.ViewerSender;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Itinerary;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.SchemaMismatch;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A client's connection to its server: the login's answer first, and then the game. */
final class ClientConnection extends Connection implements Itinerary.Listener {
  /** Pings are the clock's samples, so they come fast until it has settled. */
  private static final long SETTLING = 3 * Nanos.SECOND;

  private static final long SETTLING_PING = 15 * Nanos.MILLISECOND;
  private static final long PING = 90 * Nanos.MILLISECOND;

  /** 0 until the server has accepted the login. */
  long controllerId;

  /** When the newest packet left the server. The game learns it along with the server's clock. */
  long heardMicros;

  byte[] rejoinToken = {};

  /** Set if the server has turned this build away. */
  @Nullable SchemaMismatch mismatch;

  private final ClientLoop client;
  private final Scene scene;
  private final Receiver receiver;
  private final long backlogLimit;
  private final long openedAt;
  private final boolean hasServersBuild;
  private boolean announced;

  ClientConnection(
      ClientLoop client, Session session, Terms terms, Receiver receiver, Welcome welcome) {
    super(client, session, terms);
    this.client = client;
    scene = client.scene();
    openedAt = client.now;
    backlogLimit = Terms.effectiveBacklog(client.limits.backlogBytes());
    hasServersBuild = welcome.schemaHash() == scene.types().fullHash();
    this.receiver = receiver;
    link.lanes().openWindow(Math.max(client.limits.receiveWindowBytes(), 2 * terms.receiveBytes()));
  }

  /** A server that will refuse the schema has no need of the secrets. */
  void logIn(ClientSettings settings, Terms own, Welcome welcome) {
    TypeTable types = scene.types();
    boolean mayBeAccepted =
        hasServersBuild
            || welcome.schemaHash() == types.hash()
            || (terms().features() & Wire.OTHER_BUILDS) != 0;
    boolean givesLogin = mayBeAccepted && client.route.pass() == null;
    BitWriter login =
        new Credentials(
                types.fullHash(),
                own,
                givesLogin ? settings.rejoinToken() : new byte[0],
                givesLogin ? settings.login() : new byte[0],
                mayBeAccepted ? client.route.pass() : null)
            .write(client.scratch.clear());
    if (!hasServersBuild) {
      BuildOffer.of(types).write(login);
    }
    link.lanes().write(Message.LOGIN, 0, login);
  }

  /** The names of the mods that both ends have. */
  Set<String> mods() {
    return controllerId == 0 ? Set.of() : receiver.dialect().mods();
  }

  void read(BitReader in, int length, long arrival) {
    int kind = in.readInt(Wire.KIND_BITS);
    onHeard(client.now);
    link.onDatagram(length, kind == Wire.STALLED);
    switch (kind) {
      case Wire.CLOSE -> close(Goodbye.read(in));
      case Wire.PATH -> PathValidator.answer(in, client.port, link.session(), client.scratch);
      case Wire.TRAFFIC -> readTraffic(in, arrival);
      default -> {}
    }
  }

  private void readTraffic(BitReader in, long arrival) {
    IncomingPacket packet = client.inbox.packet;
    link.read(in, arrival, packet);
    client.clock.onPacket(packet);
    heardMicros = Math.max(heardMicros, packet.serverMicros);
    scene.serverTickNs = link.serverTickNs();
    if (controllerId == 0) {
      client.readClock();
    } else {
      scene.heardMicros = heardMicros;
    }
    if (packet.state.remaining() > 0) {
      packet.spoiled |= !receiver.readSection(packet.state, packet.number, packet.serverMicros);
    }
    link.finishReading(packet);
    client.inbox.dispatch(this, client.router.dispatcher());
    receiver.endPacket(packet.number, !packet.spoiled, link.lanes().isMainHandled());
    receiver.commit();
    announce();
  }

  /** Shows what waited for an actor that the game has placed since. Values are decoded only now. */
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
    if (!announced && client.controller() != null && !scene.isHalted()) {
      announced = true;
      client.events.onConnect();
    }
  }

  @Override
  protected boolean onMessage(Message message, boolean reliable) {
    if (controllerId == 0) {
      if (reliable) {
        onAdmission(message);
      } else {
        client.router.dispatcher().skip(this, message, DropCause.NO_ACTOR);
      }
    } else if (message.tag == Message.BATCH) {
      // What came before it must not be what forces a commit in its middle.
      receiver.commit();
      return link.lanes().hasBatch(message);
    } else if (message.tag == Message.TRANSFER) {
      client.follower.onInvited(message, address(), client.serverIdentity());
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
        for (int i = 0; i < client.observers.size(); i++) {
          client.observers.get(i).onCall(message);
        }
        return client.router.dispatcher().deliver(this, message, reliable);
      }
      if (message.tag == Message.TRAVEL) {
        follow(message);
      } else {
        client.router.replies().deliver(this, message);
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
    client.player.leaveLevel();
    client.observers.forEach(ClientObserver::onDeparted);
  }

  @Override
  public void onReady() {
    client.player.inLevel = true;
    link.lanes().write(Message.LOADED, scene.itinerary().level().epoch, client.scratch.clear());
  }

  @Override
  public void onFailed() {
    close(
        DisconnectReason.Kind.LOAD_FAILED,
        "the level \"" + scene.itinerary().level().name + "\" could not be loaded");
  }

  private void onAdmission(Message message) {
    if (message.tag == Message.MANIFEST) {
      mismatch = Manifest.read(message.body).compareWith(scene.types());
      close(
          DisconnectReason.Kind.SCHEMA_MISMATCH,
          Manifest.summarize(mismatch, scene.types().description().version()));
      return;
    }
    MalformedException.check(
        message.tag == Message.ACCEPT, "the server spoke before it accepted the login");
    MalformedException.check(
        !client.route.is(Pass.Step.PROBE), "the server accepted a mere question");
    client.follower.forget();
    rejoinToken = message.body.readSized(Credentials.TOKEN_BYTES);
    if (!hasServersBuild) {
      receiver.adopt(Dialect.read(message.body, scene.types()));
      client.router.followOtherBuild();
    }
    receiver.expectController(message.target);
    controllerId = message.target;
    client.readClock();
    client.player.presence = this;
  }

  @Override
  public @Nullable ViewerSender sender() {
    return null;
  }

  @Override
  protected long usualPingInterval() {
    return client.now - openedAt < SETTLING ? SETTLING_PING : PING;
  }

  @Override
  public @Nullable Player player() {
    return null;
  }

  @Override
  public @Nullable PeerBuild build() {
    return null;
  }

  @Override
  public boolean has(Part part) {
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
          .add(message.envelope(), link.lanes().main().written(), body.array(), body.byteLength());
    }
  }

  @Override
  public void close(DisconnectReason why) {
    if (reason == null) {
      reason = why;
      client.onEnded(why);
    }
  }
}
