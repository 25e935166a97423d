package dev.ghostline.behaviour;

import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Records the datagrams of a simulated network, and knows the layout of the handshake's. */
final class Traffic implements SimulatedNetwork.Tap {
  static final byte HELLO = 1;
  static final byte COOKIE = 2;
  static final byte WELCOME = 3;
  static final byte REJECT = 4;
  static final byte SEALED = 5;

  @SuppressWarnings("ArrayRecordComponent")
  record Sent(SocketAddress from, SocketAddress to, byte[] bytes) {}

  final List<Sent> sent = new ArrayList<>();
  Predicate<Sent> drops = datagram -> false;

  Traffic(SimulatedGame game) {
    game.network().setTap(this);
  }

  @Override
  public boolean onSend(SocketAddress from, SocketAddress to, byte[] bytes) {
    Sent datagram = new Sent(from, to, bytes);
    sent.add(datagram);
    return !drops.test(datagram);
  }

  List<byte[]> to(SocketAddress recipient) {
    return sent.stream().filter(each -> each.to().equals(recipient)).map(Sent::bytes).toList();
  }

  List<byte[]> ofType(byte type) {
    return sent.stream().map(Sent::bytes).filter(bytes -> bytes[0] == type).toList();
  }

  boolean shows(String text) {
    return sent.stream()
        .anyMatch(each -> new String(each.bytes(), StandardCharsets.ISO_8859_1).contains(text));
  }

  /** A first HELLO, with a nonce and a key drawn from the seed. */
  static byte[] hello(long seed) {
    byte[] key = new byte[32];
    new SplittableRandom(seed).nextBytes(key);
    return ByteBuffer.allocate(192)
        .put(new byte[] {HELLO, 'G', 'H', 'S', 'T', Wire.VERSION, 0, 0})
        .putLong(seed)
        .put(32, key)
        .array();
  }

  /** The HELLO that answers a COOKIE for {@link #hello}. */
  static byte[] helloWith(byte[] cookie) {
    byte[] hello = hello(ByteBuffer.wrap(cookie).getLong(1));
    System.arraycopy(cookie, 9, hello, 16, 16);
    return hello;
  }
}
