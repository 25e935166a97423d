package dev.ghostline.internal.link.packet;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.spi.RpcMethod;

/**
 * The layout of a connection's packets. docs/protocol.md has every field.
 *
 * <pre>
 * 0      1               5            8
 * | 0x05 | connection id | number     | payload, sealed ... | tag (16) |
 *                          low 24 bits
 *
 * payload = kind:2, then for TRAFFIC:
 *           sent-at, tick? (both from the server) | ack? | credit? | section ... | END
 * section = STREAM lane offset length bytes | UNRELIABLE bits ... | STATE bits ... | PING
 * </pre>
 */
public final class Wire {
  public static final int VERSION = 2;

  /**
   * The one optional feature so far: a server may accept a client whose schema is not its own.
   * Every client has it.
   */
  public static final long OTHER_BUILDS = 1;

  /** The first byte of a connection's packet. The handshake has the lower values. */
  public static final byte SEALED = 5;

  public static final int HEADER_BYTES = 8;

  /** The IPv4 and UDP headers, which count against a connection's rate. */
  public static final int IP_OVERHEAD = 28;

  public static final int LANES = RpcMethod.LANES;

  public static final int KIND_BITS = 2;
  public static final int TRAFFIC = 0;
  public static final int STALLED = 1;
  public static final int CLOSE = 2;
  public static final int PATH = 3;

  /** The short form of the server's time spans a second: a slow round trip, and a ping's wait. */
  public static final int TIME_BITS = 20;

  /** That of the largest acknowledged number spans 256 packets: a round trip of a busy game. */
  public static final int ACK_BITS = 8;

  /** An acknowledgement's delay is rounded down to these, far below the jitter of a real line. */
  public static final long ACK_DELAY_UNIT_NS = 32 * Nanos.MICROSECOND;

  /** The short form of that delay spans 65 ms, a tick at 16 Hz. */
  public static final int ACK_DELAY_BITS = 11;

  public static final int SECTION_BITS = 3;
  public static final int END = 0;
  public static final int STREAM = 1;
  public static final int UNRELIABLE = 2;
  public static final int STATE = 3;
  public static final int PING = 4;

  /** The field that gives the length in bits of an UNRELIABLE or STATE section. */
  public static final int SECTION_LENGTH_BITS = 14;

  /** Bounds the work that one packet can cause. */
  public static final int MOST_SECTIONS = 32;

  /** Leaves room for one section of each other kind. */
  public static final int MOST_CHUNKS = MOST_SECTIONS - 3;

  public static final int LANE_BITS = 3;
  public static final int CHUNK_LENGTH_BITS = 11;

  private Wire() {}

  /** The connection id of a datagram that is at least {@link #HEADER_BYTES} long. */
  public static int connectionId(byte[] datagram) {
    return (datagram[1] & 0xFF)
        | (datagram[2] & 0xFF) << 8
        | (datagram[3] & 0xFF) << 16
        | datagram[4] << 24;
  }

  public static boolean isSealed(byte[] datagram, int length) {
    return length > HEADER_BYTES && datagram[0] == SEALED;
  }
}
