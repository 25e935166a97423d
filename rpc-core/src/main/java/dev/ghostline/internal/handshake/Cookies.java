package dev.ghostline.internal.handshake;

import dev.ghostline.internal.platform.Sha256;
import dev.ghostline.internal.util.Nanos;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Proves that a client receives at its address, at the cost of one HMAC and no memory. */
final class Cookies {
  private static final long PERIOD = 10 * Nanos.SECOND;

  private final UnaryOperator<byte[]> mac;

  Cookies(SecureRandom random) {
    byte[] secret = new byte[32];
    random.nextBytes(secret);
    mac = Sha256.hmac(secret);
  }

  byte[] issue(byte[] hello, SocketAddress sender, long now) {
    return compute(hello, sender, now / PERIOD);
  }

  /** Whether a HELLO holds the cookie of this period or the last. Its first byte says which. */
  boolean verify(byte[] hello, SocketAddress sender, long now) {
    long period = now / PERIOD;
    byte mark = hello[HandshakeWire.COOKIE_AT];
    if (mark != markOf(period) && mark != markOf(--period)) {
      return false;
    }
    return MessageDigest.isEqual(
        compute(hello, sender, period),
        Arrays.copyOfRange(hello, HandshakeWire.COOKIE_AT, HandshakeWire.KEY_AT));
  }

  /** Never zero, which is what a client without a cookie sends. */
  private static byte markOf(long period) {
    return (byte) (period | 0x80);
  }

  private byte[] compute(byte[] hello, SocketAddress sender, long period) {
    InetSocketAddress inet = sender instanceof InetSocketAddress address ? address : null;
    byte[] host =
        inet == null
            ? sender.toString().getBytes(StandardCharsets.UTF_8)
            : inet.getAddress().getAddress();
    int keyBytes = HandshakeWire.KEY_END - HandshakeWire.KEY_AT;
    ByteBuffer covered =
        ByteBuffer.allocate(
                Long.BYTES + HandshakeWire.COOKIE_AT + keyBytes + Short.BYTES + host.length)
            .putLong(period)
            .put(hello, 0, HandshakeWire.COOKIE_AT)
            .put(hello, HandshakeWire.KEY_AT, keyBytes)
            .putShort((short) (inet == null ? 0 : inet.getPort()))
            .put(host);
    byte[] cookie = Arrays.copyOf(mac.apply(covered.array()), HandshakeWire.COOKIE_BYTES);
    cookie[0] = markOf(period);
    return cookie;
  }
}
