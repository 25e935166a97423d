package dev.ghostline.sessions.internal.nat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.platform.Sha256;
import dev.ghostline.sessions.internal.stun.Stun;
import dev.ghostline.sessions.internal.stun.StunMessage;
import dev.ghostline.sessions.internal.stun.StunWriter;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * The probes between one guest and its host: STUN Binding messages, signed under the guest's secret
 * with a key for each direction.
 *
 * <p>A request's transaction is the time of its sending, which rises strictly, and a MAC of that
 * and the recipient. So an answer proves its path and its age without a table, and a replayed
 * request is known as old.
 */
final class Probes {
  /** Ours, from the range that others may ignore. Their values are in docs/protocol-paths.md. */
  private static final int CANDIDATE = 0xC6A0;

  private static final int ROUND = 0xC6A1;
  private static final int UNHEARD = 0xC6A2;
  private static final int GUEST_ID_BYTES = 9;

  /** Names the guest in each probe. It is derived, so that only the secret's owner can claim it. */
  final String guestId;

  private final byte[] sendKey;
  private final byte[] receiveKey;

  /** Known to this end alone. */
  private final byte[] routeKey = new byte[16];

  private long lastStampNs = -1;

  Probes(String secret, boolean isHost) {
    new SecureRandom().nextBytes(routeKey);
    guestId =
        Base64.getUrlEncoder().encodeToString(Arrays.copyOf(derive("id", secret), GUEST_ID_BYTES));
    sendKey = derive(isHost ? "host" : "guest", secret);
    receiveKey = derive(isHost ? "guest" : "host", secret);
  }

  private static byte[] derive(String purpose, String secret) {
    return Sha256.digest((purpose + " " + secret).getBytes(UTF_8));
  }

  /**
   * A request.
   *
   * @param news the sender's candidates, or null. They travel only through the relay, so that a
   *     probe at an unproven address stays small.
   * @param unheard from a host: the guest's packets have stopped arriving
   */
  byte[] request(Route route, long nowNs, @Nullable Candidates news, int round, boolean unheard) {
    StunWriter request = begin(route, nowNs);
    if (unheard) {
      request.put(UNHEARD, new byte[0]);
    }
    return finish(request, news, round);
  }

  /** A request on the direct path in use, by which the two ends trade their allocations. */
  byte[] tradeRelayed(Route route, long nowNs, InetSocketAddress own) {
    return finish(begin(route, nowNs).put(Stun.XOR_RELAYED_ADDRESS, own), null, 0);
  }

  byte[] answerTrade(StunMessage request, InetSocketAddress own) {
    return finish(
        new StunWriter(Stun.BINDING, Stun.SUCCESS, request.transaction())
            .put(Stun.XOR_RELAYED_ADDRESS, own),
        null,
        0);
  }

  private StunWriter begin(Route route, long nowNs) {
    lastStampNs = Math.max(lastStampNs + 1, nowNs);
    return new StunWriter(Stun.BINDING, Stun.REQUEST, transactionOf(lastStampNs, route));
  }

  /** Without news, it is no longer than the request. */
  byte[] answer(StunMessage request, @Nullable Candidates news) {
    return finish(new StunWriter(Stun.BINDING, Stun.SUCCESS, request.transaction()), news, 0);
  }

  private byte[] finish(StunWriter message, @Nullable Candidates news, int round) {
    message.put(Stun.USERNAME, guestId);
    if (news != null) {
      message.put(ROUND, round);
      for (InetSocketAddress address : news.direct()) {
        message.put(CANDIDATE, address);
      }
    }
    return message.signedWith(sendKey);
  }

  boolean isAuthentic(StunMessage message) {
    return (message.is(Stun.BINDING, Stun.REQUEST) || message.is(Stun.BINDING, Stun.SUCCESS))
        && message.isSignedWith(receiveKey);
  }

  /** Whether an answer came from where its request went, which a forged sender cannot show. */
  boolean isAnswerFrom(StunMessage answer, Route route) {
    return MessageDigest.isEqual(answer.transaction(), transactionOf(stampNsOf(answer), route));
  }

  private byte[] transactionOf(long stampNs, Route route) {
    byte[] host = route.address().getAddress().getAddress();
    byte[] covered =
        ByteBuffer.allocate(Long.BYTES + Integer.BYTES + host.length)
            .putLong(stampNs)
            .putInt(route.address().getPort())
            .put(host)
            .array();
    return ByteBuffer.allocate(Stun.TRANSACTION_BYTES)
        .putLong(stampNs)
        .put(Stun.hmac(routeKey, covered), 0, Stun.TRANSACTION_BYTES - Long.BYTES)
        .array();
  }

  /** When the request was sent, by the clock of the end that sent it. */
  static long stampNsOf(StunMessage message) {
    return ByteBuffer.wrap(message.transaction()).getLong();
  }

  static boolean saysUnheard(StunMessage request) {
    return request.value(UNHEARD) != null;
  }

  static int roundOf(StunMessage message) {
    return (int) message.number(ROUND);
  }

  /** The candidates of the end that sent a probe, or null if it tells none. */
  static @Nullable Candidates newsOf(StunMessage message, Route from) {
    return from.isRelayed() && message.number(ROUND) >= 0
        ? new Candidates(message.addresses(CANDIDATE), from.address())
        : null;
  }
}
