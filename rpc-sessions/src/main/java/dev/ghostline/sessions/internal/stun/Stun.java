package dev.ghostline.sessions.internal.stun;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The numbers and the keys of STUN and TURN. All is big-endian.
 *
 * <pre>
 * message   = type:16 | length of the attributes:16 | cookie:32 | transaction:96 | attribute ...
 * attribute = type:16 | length:16 | value | padding to four bytes
 * </pre>
 */
public final class Stun {
  public static final int HEADER_BYTES = 20;
  public static final int TRANSACTION_BYTES = 12;

  // A message's type is a method and a class.
  public static final int BINDING = 0x001;
  public static final int ALLOCATE = 0x003;
  public static final int REFRESH = 0x004;
  public static final int SEND = 0x006;
  public static final int DATA = 0x007;
  public static final int CREATE_PERMISSION = 0x008;
  public static final int CHANNEL_BIND = 0x009;

  public static final int REQUEST = 0x000;
  public static final int INDICATION = 0x010;
  public static final int SUCCESS = 0x100;
  public static final int ERROR = 0x110;

  public static final int USERNAME = 0x0006;
  public static final int MESSAGE_INTEGRITY = 0x0008;
  public static final int ERROR_CODE = 0x0009;
  public static final int CHANNEL_NUMBER = 0x000C;
  public static final int LIFETIME = 0x000D;
  public static final int XOR_PEER_ADDRESS = 0x0012;
  public static final int DATA_VALUE = 0x0013;
  public static final int REALM = 0x0014;
  public static final int NONCE = 0x0015;
  public static final int XOR_RELAYED_ADDRESS = 0x0016;
  public static final int REQUESTED_TRANSPORT = 0x0019;
  public static final int XOR_MAPPED_ADDRESS = 0x0020;
  public static final int FINGERPRINT = 0x8028;

  static final int COOKIE = 0x2112A442;
  static final int COOKIE_AT = 4;
  static final int ATTRIBUTE_HEADER_BYTES = 4;
  static final int INTEGRITY_BYTES = 20;
  static final int IPV4 = 1;
  static final int IPV6 = 2;

  private static final String HMAC = "HmacSHA1";

  private Stun() {}

  /** Tells STUN from a game's datagram. A HELLO also starts with 1, but has no such cookie. */
  public static boolean isStun(byte[] data, int length) {
    return length >= HEADER_BYTES && (data[0] & 0xFE) == 0 && int32(data, COOKIE_AT) == COOKIE;
  }

  /** RFC 8489, section 9.2.2. The texts are taken as they are, which is right for ASCII. */
  public static byte[] longTermKey(String username, String realm, String password) {
    try {
      return MessageDigest.getInstance("MD5")
          .digest((username + ":" + realm + ":" + password).getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java runtime lacks MD5, which TURN needs", e);
    }
  }

  public static byte[] hmac(byte[] key, byte[] data) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(key, HMAC));
      return mac.doFinal(data);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java runtime lacks HMAC-SHA1", e);
    }
  }

  /** The MAC of all before {@code end}, with a length as if MESSAGE-INTEGRITY ended the message. */
  static byte[] integrityOf(byte[] message, int end, byte[] key) {
    byte[] covered = Arrays.copyOf(message, end);
    putInt16(covered, 2, end + ATTRIBUTE_HEADER_BYTES + INTEGRITY_BYTES - HEADER_BYTES);
    return hmac(key, covered);
  }

  static int padded(int length) {
    return (length + 3) & ~3;
  }

  static int int16(byte[] data, int at) {
    return (data[at] & 0xFF) << 8 | (data[at + 1] & 0xFF);
  }

  static int int32(byte[] data, int at) {
    return int16(data, at) << 16 | int16(data, at + 2);
  }

  static void putInt16(byte[] data, int at, int value) {
    data[at] = (byte) (value >>> 8);
    data[at + 1] = (byte) value;
  }
}
