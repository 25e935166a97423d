package dev.ghostline.internal.handshake;

import dev.ghostline.internal.bits.Nanos;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Proves that a client receives at its address, at the cost of one HMAC and no memory. */
final class Cookies {
  private static final long PERIOD = 10 * Nanos.SECOND;

  private final Mac mac;

  Cookies(SecureRandom random) {
    byte[] secret = new byte[32];
    random.nextBytes(secret);
    try {
      mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret, "HmacSHA256"));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK has no HMAC-SHA256", e);
    }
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
    mac.update(ByteBuffer.allocate(Long.BYTES).putLong(period).array());
    mac.update(hello, 0, HandshakeWire.COOKIE_AT);
    mac.update(hello, HandshakeWire.KEY_AT, HandshakeWire.KEY_END - HandshakeWire.KEY_AT);
    if (sender instanceof InetSocketAddress inet) {
      mac.update((byte) inet.getPort());
      mac.update((byte) (inet.getPort() >>> 8));
      mac.update(inet.getAddress().getAddress());
    } else {
      mac.update(sender.toString().getBytes(StandardCharsets.UTF_8));
    }
    byte[] cookie = Arrays.copyOf(mac.doFinal(), HandshakeWire.COOKIE_BYTES);
    cookie[0] = markOf(period);
    return cookie;
  }
}
