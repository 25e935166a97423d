package dev.ghostline.internal.handshake;

import dev.ghostline.internal.crypto.NoiseResponder;
import dev.ghostline.internal.crypto.X25519Key;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.util.TokenBucket;
import dev.ghostline.net.ServerKey;
import dev.ghostline.net.Transport;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.net.SocketAddress;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The server's half of the handshake. A HELLO without a cookie costs no memory; one with a cookie
 * waits its turn for key agreement; and its session stays here, half open, until the client seals a
 * packet with it.
 */
public final class Acceptor {
  /** With the rate of key agreements, this bounds how many sessions are half open. */
  private static final long HALF_OPEN_LIFE = 10 * Nanos.SECOND;

  private static final double LONGEST_BURST_SECONDS = 0.05;

  /**
   * The time allowed for one key agreement. On a cold or busy machine they take longer, and then
   * fewer are done, so that the players keep their tick.
   */
  private static final double AGREEMENT_NANOS = 800_000;

  private static final long LONGEST_CHARGE = 20 * Nanos.MILLISECOND;

  private static final class Attempt {
    final String key;
    final SocketAddress sender;
    final byte[] hello;
    long since;
    int connectionId;
    byte @Nullable [] welcome;

    Attempt(String key, SocketAddress sender, byte[] hello, long since) {
      this.key = key;
      this.sender = sender;
      this.hello = hello;
      this.since = since;
    }
  }

  /** A session that awaits its first packet, and its place in the order of key agreements. */
  public record HalfOpen(Session session, long order) {}

  private final Transport transport;
  private final SecureRandom random;
  private final @Nullable X25519Key staticKey;
  private final IntFunction<Welcome> welcomes;
  private final IntPredicate isIdTaken;
  private final Cookies cookies;
  private final TokenBucket agreements;
  private final TokenBucket agreementTime;
  private final Map<String, Attempt> attempts = new HashMap<>();
  private final FairQueue<Attempt> waiting = new FairQueue<>();
  private final ArrayDeque<Attempt> answered = new ArrayDeque<>();
  private final Int2ObjectOpenHashMap<HalfOpen> halfOpen = new Int2ObjectOpenHashMap<>();
  private long agreed;

  /** Without a key, it speaks plaintext. */
  public Acceptor(
      Transport transport,
      SecureRandom random,
      @Nullable ServerKey key,
      int agreementsPerSecond,
      IntFunction<Welcome> welcomes,
      IntPredicate isIdTaken) {
    this.transport = transport;
    this.random = random;
    this.welcomes = welcomes;
    this.isIdTaken = isIdTaken;
    staticKey = key == null ? null : X25519Key.fromPrivate(key.privateKeyBytes());
    cookies = new Cookies(random);
    agreements =
        new TokenBucket(
            agreementsPerSecond, Math.max(1, agreementsPerSecond * LONGEST_BURST_SECONDS), 0);
    double nanosPerSecond = agreementsPerSecond * AGREEMENT_NANOS;
    agreementTime = new TokenBucket(nanosPerSecond, nanosPerSecond * LONGEST_BURST_SECONDS, 0);
  }

  /** Takes a datagram that is no connection's, and returns whether it was a HELLO. */
  public boolean onDatagram(byte[] data, int length, SocketAddress sender, long now) {
    if (length < HandshakeWire.HELLO_BYTES
        || data[0] != HandshakeWire.HELLO
        || HandshakeWire.view(data).getInt(1) != HandshakeWire.MAGIC) {
      return false;
    }
    if (HandshakeWire.view(data).getShort(HandshakeWire.VERSION_AT) != Wire.VERSION) {
      reject(data, sender, HandshakeWire.WRONG_VERSION);
    } else if (data[HandshakeWire.MODE_AT]
        != (staticKey == null ? HandshakeWire.PLAINTEXT : HandshakeWire.ENCRYPTED)) {
      reject(data, sender, HandshakeWire.WRONG_MODE);
    } else if (cookies.verify(data, sender, now)) {
      onProvenHello(Arrays.copyOf(data, HandshakeWire.KEY_END), sender, now);
    } else {
      send(
          HandshakeWire.reply(HandshakeWire.COOKIE, data, cookies.issue(data, sender, now)),
          sender);
    }
    return true;
  }

  private void reject(byte[] hello, SocketAddress sender, byte cause) {
    send(
        HandshakeWire.reply(
            HandshakeWire.REJECT,
            hello,
            HandshakeWire.view(new byte[3]).put(cause).putShort((short) Wire.VERSION).array()),
        sender);
  }

  private void onProvenHello(byte[] hello, SocketAddress sender, long now) {
    String key =
        sender
            + " "
            + Sources.textOf(hello, HandshakeWire.NONCE_AT, HandshakeWire.COOKIE_AT)
            + Sources.textOf(hello, HandshakeWire.KEY_AT, HandshakeWire.KEY_END);

    Attempt attempt = attempts.get(key);
    if (attempt == null) {
      attempt = new Attempt(key, sender, hello, now);
      if (waiting.offer(sender, attempt)) {
        attempts.put(key, attempt);
      }
    } else if (attempt.welcome != null) {
      send(attempt.welcome, sender);
    }
  }

  /** Forgets stale attempts, and answers as many waiting ones as the rate allows. */
  public void tick(long now) {
    while (!answered.isEmpty() && now - answered.getFirst().since > HALF_OPEN_LIFE) {
      Attempt attempt = answered.removeFirst();
      attempts.remove(attempt.key);
      halfOpen.remove(attempt.connectionId);
    }
    while (!waiting.isEmpty() && agreementTime.take(0, now) && agreements.take(1, now)) {
      Attempt attempt = waiting.remove();
      if (now - attempt.since > HALF_OPEN_LIFE) {
        agreements.charge(-1);
        attempts.remove(attempt.key);
      } else {
        long start = transport.nanoTime();
        answer(attempt);
        // The first ones load classes; that debt must not keep everyone out for seconds.
        agreementTime.charge((double) Math.min(LONGEST_CHARGE, transport.nanoTime() - start));
        attempt.since = now;
        answered.addLast(attempt);
      }
    }
  }

  private void answer(Attempt attempt) {
    int id;
    do {
      id = random.nextInt();
    } while (id == 0 || halfOpen.containsKey(id) || isIdTaken.test(id));
    byte[] message = welcomes.apply(id).toBytes();
    Session session;
    if (staticKey == null) {
      session = Session.plaintext(id, attempt.sender);
    } else {
      NoiseResponder.Reply reply =
          NoiseResponder.respond(
              HandshakeWire.prologue(attempt.hello),
              staticKey,
              X25519Key.generate(random),
              Arrays.copyOfRange(attempt.hello, HandshakeWire.KEY_AT, HandshakeWire.KEY_END),
              message);
      if (reply == null) {
        return;
      }
      message = reply.message();
      session =
          Session.encrypted(
              id, attempt.sender, reply.result().sendKey(), reply.result().receiveKey());
    }
    halfOpen.put(id, new HalfOpen(session, agreed++));
    attempt.connectionId = id;
    attempt.welcome = HandshakeWire.reply(HandshakeWire.WELCOME, attempt.hello, message);
    send(attempt.welcome, attempt.sender);
  }

  /** The half-open session with this id, if there is one. */
  public @Nullable HalfOpen halfOpen(int connectionId) {
    return halfOpen.get(connectionId);
  }

  /** Hands a session over, now that the client has used it. */
  public void complete(Session session) {
    halfOpen.remove(session.id());
  }

  private void send(byte[] datagram, SocketAddress recipient) {
    transport.send(datagram, datagram.length, recipient);
  }
}
