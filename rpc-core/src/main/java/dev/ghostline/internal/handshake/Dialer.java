package dev.ghostline.internal.handshake;

import dev.ghostline.internal.crypto.NoiseInitiator;
import dev.ghostline.internal.crypto.NoiseResult;
import dev.ghostline.internal.crypto.X25519Key;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.platform.Words;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.security.SecureRandom;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The client's half of the handshake. It ignores whatever does not echo its random nonce. */
public final class Dialer {
  /** Hears how the handshake ended, once. */
  public interface Outcome {
    /** The keys are agreed and the pin, if any, is checked: secrets may travel now. */
    void onAgreed(Session session, Welcome welcome, @Nullable ServerIdentity identity);

    void onFailed(DisconnectReason reason);
  }

  private static final long RETRY = 200 * Nanos.MILLISECOND;

  private final Transport transport;
  private final SocketAddress server;
  private final @Nullable NoiseInitiator noise;
  private final @Nullable ServerIdentity pin;
  private final Outcome outcome;
  private final byte[] hello = new byte[HandshakeWire.HELLO_BYTES];
  private long sentAt = Nanos.LONG_AGO;

  public Dialer(
      Transport transport,
      SocketAddress server,
      boolean plaintext,
      @Nullable ServerIdentity pin,
      Outcome outcome) {
    this.transport = transport;
    this.server = server;
    this.pin = pin;
    this.outcome = outcome;
    SecureRandom random = new SecureRandom();
    HandshakeWire.view(hello)
        .put(HandshakeWire.HELLO)
        .putInt(HandshakeWire.MAGIC)
        .putShort((short) Wire.VERSION)
        .put(plaintext ? HandshakeWire.PLAINTEXT : HandshakeWire.ENCRYPTED)
        .putLong(random.nextLong());
    noise =
        plaintext
            ? null
            : new NoiseInitiator(HandshakeWire.prologue(hello), X25519Key.generate(random));
    if (noise != null) {
      byte[] ephemeralKey = noise.firstMessage(new byte[0]);
      System.arraycopy(ephemeralKey, 0, hello, HandshakeWire.KEY_AT, ephemeralKey.length);
    }
  }

  /** Whether the server has shown that it is there, so that a wait is a wait in its queue. */
  public boolean hasCookie() {
    return hello[HandshakeWire.COOKIE_AT] != 0;
  }

  public void tick(long now) {
    if (now - sentAt >= RETRY) {
      sentAt = now;
      transport.send(hello, hello.length, server);
    }
  }

  /** Takes a datagram, and returns whether it was an answer to this handshake. */
  public boolean onDatagram(byte[] data, int length) {
    if (length < HandshakeWire.REPLY_HEAD
        || Words.get(data, 1) != Words.get(hello, HandshakeWire.NONCE_AT)) {
      return false;
    }
    byte[] body = Arrays.copyOfRange(data, HandshakeWire.REPLY_HEAD, length);
    return switch (data[0]) {
      case HandshakeWire.COOKIE -> onCookie(body);
      case HandshakeWire.WELCOME -> onWelcome(body);
      case HandshakeWire.REJECT -> onReject(body);
      default -> false;
    };
  }

  private boolean onCookie(byte[] cookie) {
    if (cookie.length != HandshakeWire.COOKIE_BYTES) {
      return false;
    }
    if (!Arrays.equals(
        cookie, Arrays.copyOfRange(hello, HandshakeWire.COOKIE_AT, HandshakeWire.KEY_AT))) {
      System.arraycopy(cookie, 0, hello, HandshakeWire.COOKIE_AT, cookie.length);
      sentAt = Nanos.LONG_AGO;
    }
    return true;
  }

  private boolean onReject(byte[] body) {
    if (body.length < 3) {
      return false;
    }
    outcome.onFailed(
        body[0] == HandshakeWire.WRONG_MODE
            ? new DisconnectReason(
                DisconnectReason.Kind.ENCRYPTION_MISMATCH,
                noise == null
                    ? "this client chose plaintext, and the server did not"
                    : "the server chose plaintext, and this client did not")
            : new DisconnectReason(
                DisconnectReason.Kind.VERSION_MISMATCH,
                "the server speaks protocol version "
                    + HandshakeWire.view(body).getChar(1)
                    + ", and this client version "
                    + Wire.VERSION));
    return true;
  }

  private boolean onWelcome(byte[] body) {
    NoiseResult keys = noise == null ? null : noise.readSecondMessage(body);
    if (noise != null && keys == null) {
      return false;
    }
    ServerIdentity identity = keys == null ? null : ServerIdentity.of(keys.remoteStaticKey());
    if (pin != null && !pin.equals(identity)) {
      outcome.onFailed(
          new DisconnectReason(
              DisconnectReason.Kind.WRONG_KEY,
              "the server's key is " + identity + ", but " + pin + " is pinned"));
      return true;
    }
    Welcome welcome;
    try {
      welcome = Welcome.parse(keys == null ? body : keys.payload());
    } catch (MalformedException e) {
      return false;
    }
    int id = welcome.connectionId();
    outcome.onAgreed(
        keys == null
            ? Session.plaintext(id, server)
            : Session.encrypted(id, server, keys.sendKey(), keys.receiveKey()),
        welcome,
        identity);
    return true;
  }
}
