package dev.ghostline.internal.handshake;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The datagrams that come before a connection. The first 16 bytes of HELLO and all of REJECT stay
 * the same in every version, so that any two versions can tell each other that they differ.
 *
 * <pre>
 * HELLO    1 | "GHST" | version:2 | mode:1 | nonce:8 | cookie:16 | ephemeral key:32 | zeros, to 192 bytes
 * COOKIE   2 | nonce:8 | cookie:16
 * WELCOME  3 | nonce:8 | the second Noise message, or in plaintext its payload alone
 * REJECT   4 | nonce:8 | cause:1 | the server's version:2
 * </pre>
 */
final class HandshakeWire {
  static final byte HELLO = 1;
  static final byte COOKIE = 2;
  static final byte WELCOME = 3;
  static final byte REJECT = 4;

  static final int MAGIC = 0x54534847;
  static final byte ENCRYPTED = 0;
  static final byte PLAINTEXT = 1;
  static final byte WRONG_VERSION = 0;
  static final byte WRONG_MODE = 1;

  static final int VERSION_AT = 5;
  static final int MODE_AT = 7;
  static final int NONCE_AT = 8;

  /** Everything before the cookie is the Noise prologue. */
  static final int COOKIE_AT = 16;

  static final int COOKIE_BYTES = 16;
  static final int KEY_AT = 32;
  static final int KEY_END = 64;

  /** Larger than any reply, so that the server never amplifies. */
  static final int HELLO_BYTES = 192;

  /** The type and nonce with which every reply starts. */
  static final int REPLY_HEAD = 9;

  private HandshakeWire() {}

  static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] reply(byte type, byte[] hello, byte[] body) {
    return view(new byte[REPLY_HEAD + body.length])
        .put(type)
        .put(hello, NONCE_AT, Long.BYTES)
        .put(body)
        .array();
  }

  static byte[] prologue(byte[] hello) {
    return Arrays.copyOf(hello, COOKIE_AT);
  }
}
