package dev.ghostline.web.internal;

import dev.ghostline.internal.platform.Sha256;
import dev.ghostline.internal.util.Nanos;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Has a QUIC client prove its address before anything is kept for it (RFC 9000, section 8.1.2), so
 * that limits by address cannot be forged. A token is its time, a MAC, and the connection's first
 * id.
 */
public final class RetryTokens implements QuicTokenHandler {
  private static final long LIFE_NS = 5 * Nanos.SECOND;
  private static final int MAC_BYTES = 16;
  private static final int ID_AT = Long.BYTES + MAC_BYTES;
  private static final int MOST_ID_BYTES = 20;
  private static final int INVALID = -1;

  private final UnaryOperator<byte[]> hmac;
  private final LongSupplier clock;
  private final Predicate<InetAddress> hasRoom;

  /** Keeps the machine's uptime out of the tokens. */
  private final long originNs;

  public RetryTokens(LongSupplier clock, Predicate<InetAddress> hasRoom) {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    hmac = Sha256.hmac(key);
    this.clock = clock;
    this.hasRoom = hasRoom;
    originNs = clock.getAsLong();
  }

  @Override
  public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress address) {
    long timeNs = clock.getAsLong() - originNs;
    byte[] id = ByteBufUtil.getBytes(connectionId);
    out.writeLong(timeNs).writeBytes(macOf(timeNs, id, address)).writeBytes(id);
    return true;
  }

  /** Returns where the id starts. Without room it is invalid, so that no handshake is computed. */
  @Override
  public int validateToken(ByteBuf token, InetSocketAddress address) {
    byte[] bytes = ByteBufUtil.getBytes(token);
    if (bytes.length < ID_AT || bytes.length > maxTokenLength()) {
      return INVALID;
    }
    long timeNs = ByteBuffer.wrap(bytes).getLong();
    byte[] expected = macOf(timeNs, Arrays.copyOfRange(bytes, ID_AT, bytes.length), address);
    return MessageDigest.isEqual(expected, Arrays.copyOfRange(bytes, Long.BYTES, ID_AT))
            && clock.getAsLong() - originNs - timeNs <= LIFE_NS
            && hasRoom.test(address.getAddress())
        ? ID_AT
        : INVALID;
  }

  private byte[] macOf(long timeNs, byte[] id, InetSocketAddress address) {
    byte[] host = address.getAddress().getAddress();
    ByteBuffer covered = ByteBuffer.allocate(Long.BYTES + 3 + host.length + id.length);
    covered.putLong(timeNs).putChar((char) address.getPort()).put((byte) host.length);
    return Arrays.copyOf(hmac.apply(covered.put(host).put(id).array()), MAC_BYTES);
  }

  @Override
  public int maxTokenLength() {
    return ID_AT + MOST_ID_BYTES;
  }
}
