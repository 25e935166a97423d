package dev.ghostline.sessions.internal.stun;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A message that has arrived. Nothing here throws on bad input: a malformed attribute counts as
 * absent, and so does any that follows MESSAGE-INTEGRITY, which does not cover it. Immutable.
 */
public final class StunMessage {
  private static final int CLASS_MASK = Stun.ERROR;
  private static final int FINGERPRINT_XOR = 0x5354554E;

  private final byte[] bytes;

  /** Where MESSAGE-INTEGRITY starts, or else the end. */
  private final int coveredEnd;

  private StunMessage(byte[] bytes, int coveredEnd) {
    this.bytes = bytes;
    this.coveredEnd = coveredEnd;
  }

  /** A copy, or null unless the datagram is exactly one message with no false FINGERPRINT. */
  public static @Nullable StunMessage parse(byte[] data, int length) {
    if (!Stun.isStun(data, length)
        || length % 4 != 0
        || Stun.int16(data, 2) != length - Stun.HEADER_BYTES) {
      return null;
    }
    int coveredEnd = length;
    for (int at = Stun.HEADER_BYTES; at < length; at = next(data, at)) {
      int type = Stun.int16(data, at);
      if (next(data, at) > length
          || (type == Stun.FINGERPRINT && !isFingerprint(data, at, length))) {
        return null;
      }
      if (type == Stun.MESSAGE_INTEGRITY) {
        coveredEnd = Math.min(coveredEnd, at);
      }
    }
    return new StunMessage(Arrays.copyOf(data, length), coveredEnd);
  }

  private static boolean isFingerprint(byte[] data, int at, int length) {
    if (Stun.int16(data, at + 2) != Integer.BYTES || next(data, at) != length) {
      return false;
    }
    CRC32 crc = new CRC32();
    crc.update(data, 0, at);
    return ((int) crc.getValue() ^ FINGERPRINT_XOR)
        == Stun.int32(data, at + Stun.ATTRIBUTE_HEADER_BYTES);
  }

  private static int next(byte[] data, int at) {
    return at + Stun.ATTRIBUTE_HEADER_BYTES + Stun.padded(Stun.int16(data, at + 2));
  }

  public int method() {
    return Stun.int16(bytes, 0) & ~CLASS_MASK;
  }

  public int messageClass() {
    return Stun.int16(bytes, 0) & CLASS_MASK;
  }

  public boolean is(int method, int messageClass) {
    return Stun.int16(bytes, 0) == (method | messageClass);
  }

  public byte[] transaction() {
    return Arrays.copyOfRange(bytes, Stun.HEADER_BYTES - Stun.TRANSACTION_BYTES, Stun.HEADER_BYTES);
  }

  public boolean isSignedWith(byte[] key) {
    return coveredEnd < bytes.length
        && MessageDigest.isEqual(valueAt(coveredEnd), Stun.integrityOf(bytes, coveredEnd, key));
  }

  /** The value of the first attribute of this type. */
  public byte @Nullable [] value(int type) {
    List<byte[]> all = values(type);
    return all.isEmpty() ? null : all.get(0);
  }

  public @Nullable String text(int type) {
    byte[] value = value(type);
    return value == null ? null : new String(value, UTF_8);
  }

  /** An unsigned value of 32 bits, or -1. */
  public long number(int type) {
    byte[] value = value(type);
    return value == null || value.length != Integer.BYTES ? -1 : Stun.int32(value, 0) & 0xFFFFFFFFL;
  }

  /** Such as 401, or 0. */
  public int errorCode() {
    byte[] value = value(Stun.ERROR_CODE);
    return value == null || value.length < 4 ? 0 : (value[2] & 7) * 100 + (value[3] & 0xFF);
  }

  public @Nullable InetSocketAddress address(int type) {
    List<InetSocketAddress> all = addresses(type);
    return all.isEmpty() ? null : all.get(0);
  }

  /** Every attribute of this type, in the form of XOR-MAPPED-ADDRESS. */
  public List<InetSocketAddress> addresses(int type) {
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (byte[] value : values(type)) {
      if ((value.length == 8 && value[1] == Stun.IPV4)
          || (value.length == 20 && value[1] == Stun.IPV6)) {
        addresses.add(addressOf(value));
      }
    }
    return addresses;
  }

  private InetSocketAddress addressOf(byte[] value) {
    byte[] host = Arrays.copyOfRange(value, 4, value.length);
    for (int i = 0; i < host.length; i++) {
      host[i] ^= bytes[Stun.COOKIE_AT + i];
    }
    try {
      return new InetSocketAddress(
          InetAddress.getByAddress(host), Stun.int16(value, 2) ^ (Stun.COOKIE >>> 16));
    } catch (UnknownHostException e) {
      throw new AssertionError("Four or sixteen bytes are an address", e);
    }
  }

  private List<byte[]> values(int type) {
    List<byte[]> values = new ArrayList<>();
    for (int at = Stun.HEADER_BYTES; at < coveredEnd; at = next(bytes, at)) {
      if (Stun.int16(bytes, at) == type) {
        values.add(valueAt(at));
      }
    }
    return values;
  }

  private byte[] valueAt(int at) {
    int from = at + Stun.ATTRIBUTE_HEADER_BYTES;
    return Arrays.copyOfRange(bytes, from, from + Stun.int16(bytes, at + 2));
  }
}
