package dev.ghostline.sessions.internal.stun;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Builds one message. */
public final class StunWriter {
  private byte[] bytes;

  public StunWriter(int method, int messageClass, byte[] transaction) {
    bytes =
        ByteBuffer.allocate(Stun.HEADER_BYTES)
            .putShort((short) (method | messageClass))
            .putShort((short) 0)
            .putInt(Stun.COOKIE)
            .put(transaction)
            .array();
  }

  /** What a STUN server answers to a datagram, or no bytes if that is no Binding request. */
  public static byte[] answerBinding(byte[] data, int length, InetSocketAddress sender) {
    StunMessage request = StunMessage.parse(data, length);
    return request == null || !request.is(Stun.BINDING, Stun.REQUEST)
        ? new byte[0]
        : new StunWriter(Stun.BINDING, Stun.SUCCESS, request.transaction())
            .put(Stun.XOR_MAPPED_ADDRESS, sender)
            .toBytes();
  }

  public StunWriter put(int type, byte[] value) {
    int at = bytes.length;
    bytes = Arrays.copyOf(bytes, at + Stun.ATTRIBUTE_HEADER_BYTES + Stun.padded(value.length));
    Stun.putInt16(bytes, 2, bytes.length - Stun.HEADER_BYTES);
    Stun.putInt16(bytes, at, type);
    Stun.putInt16(bytes, at + 2, value.length);
    System.arraycopy(value, 0, bytes, at + Stun.ATTRIBUTE_HEADER_BYTES, value.length);
    return this;
  }

  public StunWriter put(int type, String text) {
    return put(type, text.getBytes(UTF_8));
  }

  public StunWriter put(int type, int number) {
    return put(type, ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
  }

  /** In the form of XOR-MAPPED-ADDRESS. */
  public StunWriter put(int type, InetSocketAddress address) {
    byte[] host = address.getAddress().getAddress();
    byte[] value = new byte[4 + host.length];
    value[1] = (byte) (host.length == 4 ? Stun.IPV4 : Stun.IPV6);
    Stun.putInt16(value, 2, address.getPort() ^ (Stun.COOKIE >>> 16));
    for (int i = 0; i < host.length; i++) {
      value[4 + i] = (byte) (host[i] ^ bytes[Stun.COOKIE_AT + i]);
    }
    return put(type, value);
  }

  /** Ends the message with MESSAGE-INTEGRITY. */
  public byte[] signedWith(byte[] key) {
    return put(Stun.MESSAGE_INTEGRITY, Stun.integrityOf(bytes, bytes.length, key)).toBytes();
  }

  public byte[] toBytes() {
    return bytes;
  }
}
