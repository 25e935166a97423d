package dev.ghostline.internal.handshake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.platform.Ascii;
import dev.ghostline.net.ServerIdentity;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Tells a client where its player is to move.
 *
 * <pre>
 * TRANSFER = sized host | port:16 | sized key: empty in plaintext | sized ticket
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Invitation(String host, int port, @Nullable ServerIdentity key, byte[] ticket) {
  public static final int MOST_HOST_BYTES = 255;
  private static final int KEY_BYTES = 32;

  public BitWriter write(BitWriter out) {
    out.writeSized(host.getBytes(UTF_8));
    out.write(port, Short.SIZE);
    out.writeSized(key == null ? new byte[0] : key.bytes());
    out.writeSized(ticket);
    return out;
  }

  public static Invitation read(BitReader in) {
    String host = new String(in.readSized(MOST_HOST_BYTES), UTF_8);
    int port = in.readInt(Short.SIZE);
    byte[] key = in.readSized(KEY_BYTES);
    MalformedException.check(key.length % KEY_BYTES == 0, "an invitation has a part of a key");
    return new Invitation(
        host,
        port,
        key.length == 0 ? null : ServerIdentity.of(key),
        in.readSized(Pass.MOST_TICKET_BYTES));
  }

  /**
   * A name is left for the transport to look up, and a wildcard stands for the host of the source.
   */
  public InetSocketAddress addressFrom(SocketAddress source) {
    boolean isNumeric =
        Ascii.isMadeOf(host, Ascii.DIGITS + (host.contains(":") ? "abcdefABCDEF:." : "."));
    InetSocketAddress address =
        isNumeric
            ? new InetSocketAddress(host, port)
            : InetSocketAddress.createUnresolved(host, port);
    return isWildcard(address) && source instanceof InetSocketAddress known
        ? new InetSocketAddress(known.getAddress(), port)
        : address;
  }

  public static boolean isWildcard(InetSocketAddress address) {
    return !address.isUnresolved() && address.getAddress().isAnyLocalAddress();
  }
}
