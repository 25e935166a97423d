package dev.ghostline.behaviour;

import dev.ghostline.Actor;
import dev.ghostline.internal.handshake.Credentials;
import dev.ghostline.internal.handshake.Dialer;
import dev.ghostline.internal.handshake.Welcome;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Port;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.packet.Goodbye;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.world.Part;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.spi.RpcMethod;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;
import java.util.function.Consumer;

/** A client that does the real handshake, and then sends whatever a test tells it to. */
final class RawClient implements Dialer.Outcome {
  private final SimulatedGame game;
  private final Port port;
  private final Dialer dialer;
  private Session session;
  private Welcome welcome;
  private long written;
  private DisconnectReason goodbye;

  RawClient(SimulatedGame game, SimulatedTransport transport, boolean plaintext) {
    this.game = game;
    port = new Port(transport);
    dialer = new Dialer(transport, game.server().localAddress(), plaintext, null, this);
  }

  /** One that has agreed on keys, and sent nothing with them. */
  static RawClient agreed(SimulatedGame game) {
    RawClient client = new RawClient(game, game.network().open(), false);
    game.runUntil(client::dial);
    return client;
  }

  /** One that is the server's newest player. */
  static RawClient joined(SimulatedGame game) {
    RawClient client = agreed(game);
    int before = game.server().players().size();
    client.logIn();
    game.runUntil(() -> game.server().players().size() > before);
    return client;
  }

  /** Takes the handshake one step on, and returns whether it is done. */
  boolean dial() {
    if (session == null) {
      port.transport().poll((data, length, sender, arrival) -> dialer.onDatagram(data, length));
    }
    if (session == null) {
      dialer.tick(port.now());
    }
    return session != null;
  }

  @Override
  public void onAgreed(Session agreed, Welcome said, ServerIdentity identity) {
    session = agreed;
    welcome = said;
  }

  @Override
  public void onFailed(DisconnectReason reason) {
    throw new AssertionError(reason);
  }

  void logIn() {
    Credentials credentials =
        new Credentials(
            welcome.schemaHash(), Terms.ofClient(Limits.DEFAULT), new byte[0], new byte[0], null);
    sendMessage(Message.LOGIN, 0, credentials::write);
  }

  /** Logs in as a later build would, with every feature and with data of its own at the end. */
  void logInFromTheFuture() {
    Terms terms = new Terms(508, 348, 1024, 1024, 1, 2, 64, -1);
    Credentials credentials =
        new Credentials(welcome.schemaHash(), terms, new byte[0], new byte[0], null);
    sendMessage(Message.LOGIN, 0, out -> credentials.write(out).writeSized(new byte[40]));
  }

  void call(Actor target, String method, Consumer<BitWriter> arguments) {
    Part part = Part.of(target);
    RpcMethod found =
        part.type().methods().stream()
            .filter(each -> each.name().equals(method))
            .findFirst()
            .orElseThrow();
    sendMessage(Message.tagOf(found), part.id(), arguments);
  }

  void sendMessage(int tag, long target, Consumer<BitWriter> contents) {
    BitWriter body = new BitWriter();
    contents.accept(body);
    BitWriter message = new BitWriter();
    message.writeVar(2L * body.byteLength());
    message.writeVar(tag);
    message.writeVar(target);
    message.writeBytes(body.array(), 0, body.byteLength());
    sendChunk(written, message.toByteArray());
    written += message.byteLength();
  }

  /** Where the next message of lane 0 starts. */
  long written() {
    return written;
  }

  void sendChunk(long offset, byte[] bytes) {
    sendSections(
        out -> {
          out.write(Wire.STREAM, Wire.SECTION_BITS);
          out.write(0, 3);
          out.writeVar(offset);
          out.write(bytes.length, 11);
          out.alignToByte();
          out.writeBytes(bytes, 0, bytes.length);
        });
  }

  void sendSections(Consumer<BitWriter> sections) {
    sendTraffic(
        out -> {
          out.write(0, 2);
          sections.accept(out);
          out.write(Wire.END, Wire.SECTION_BITS);
        });
  }

  void sendTraffic(Consumer<BitWriter> payload) {
    BitWriter packet = Session.begin(new BitWriter(), Wire.TRAFFIC);
    payload.accept(packet);
    port.send(session, packet, session.peer());
  }

  void sayGoodbye(DisconnectReason reason) {
    port.send(session, Goodbye.write(new BitWriter(), reason), session.peer());
  }

  /** The server's goodbye, or null if none has come. */
  DisconnectReason goodbye() {
    port.transport()
        .poll(
            (data, length, sender, arrival) -> {
              byte[] payload = new byte[length];
              int size = Wire.isSealed(data, length) ? session.open(data, length, payload) : -1;
              BitReader in = new BitReader().wrap(payload, 0, Math.max(0, size));
              if (size > 0 && in.readInt(Wire.KIND_BITS) == Wire.CLOSE) {
                goodbye = Goodbye.read(in);
              }
            });
    return goodbye;
  }

  DisconnectReason awaitGoodbye() {
    game.runUntil(() -> goodbye() != null, Duration.ofSeconds(2));
    return goodbye;
  }
}
