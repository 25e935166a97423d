package dev.ghostline.internal.link.packet;

import dev.ghostline.internal.crypto.PacketCipher;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The keys and packet numbers of one connection. A packet's number is its nonce, and both threads
 * that send take it from one atomic counter.
 */
public final class Session {
  private static final long NUMBER_SPAN = 1L << 24;

  private final int id;
  private final PacketCipher sealer;
  private final PacketCipher heartbeatSealer;
  private final PacketCipher opener;
  private final AtomicLong nextNumber = new AtomicLong();
  private final NumberWindow opened = new NumberWindow();
  private volatile SocketAddress peer;
  private long lastOpened;

  private Session(int id, SocketAddress peer, Supplier<PacketCipher> sealers, PacketCipher opener) {
    this.id = id;
    this.peer = peer;
    this.opener = opener;
    sealer = sealers.get();
    heartbeatSealer = sealers.get();
  }

  public static Session encrypted(int id, SocketAddress peer, byte[] sendKey, byte[] receiveKey) {
    return new Session(
        id, peer, () -> PacketCipher.aesGcm(sendKey), PacketCipher.aesGcm(receiveKey));
  }

  public static Session plaintext(int id, SocketAddress peer) {
    return new Session(id, peer, PacketCipher::plaintext, PacketCipher.plaintext());
  }

  public int id() {
    return id;
  }

  public SocketAddress peer() {
    return peer;
  }

  public void moveTo(SocketAddress address) {
    peer = address;
  }

  public int tagBytes() {
    return sealer.tagLength();
  }

  /** The number of the packet that {@link #open} last accepted. */
  public long lastOpened() {
    return lastOpened;
  }

  /** Whether that packet is the newest so far. */
  public boolean lastOpenedIsNewest() {
    return lastOpened == opened.highest();
  }

  /** One more than the highest number that may have been sent. */
  public long numbersUsed() {
    return nextNumber.get();
  }

  /** Starts a packet, with room for the header. */
  public static BitWriter begin(BitWriter packet, int kind) {
    packet.clear().write(0, Wire.HEADER_BYTES * 8);
    packet.write(kind, Wire.KIND_BITS);
    return packet;
  }

  /** The number of a packet that is about to be written. It is never given again. Any thread. */
  public long takeNumber() {
    return nextNumber.getAndIncrement();
  }

  /**
   * Seals a packet into {@code datagram} under a number that was taken for it, and returns the
   * datagram's length. One thread at a time: the game's, or the one that it offloads sending to.
   */
  public int seal(long number, byte[] packet, int length, byte[] datagram) {
    return seal(sealer, number, packet, length, datagram);
  }

  /** The same for a packet that is still in its writer. */
  public int seal(long number, BitWriter packet, byte[] datagram) {
    return seal(number, packet.array(), packet.byteLength(), datagram);
  }

  /** Says that this end is alive but not ticking. It acknowledges nothing. Transport's thread. */
  public synchronized void sendStalled(Transport transport) {
    BitWriter packet = begin(new BitWriter(), Wire.STALLED);
    byte[] datagram = new byte[packet.byteLength() + tagBytes()];
    seal(heartbeatSealer, takeNumber(), packet.array(), packet.byteLength(), datagram);
    transport.send(datagram, datagram.length, peer);
  }

  private int seal(PacketCipher cipher, long number, byte[] packet, int length, byte[] datagram) {
    long header = Wire.SEALED | (id & 0xFFFFFFFFL) << 8 | number << 40;
    for (int i = 0; i < Wire.HEADER_BYTES; i++) {
      packet[i] = (byte) (header >>> (8 * i));
    }
    return cipher.seal(number, packet, Wire.HEADER_BYTES, length, datagram);
  }

  /**
   * Puts a datagram's payload into {@code payload}; returns its length, or -1 if it is forged,
   * repeated or too old.
   */
  public int open(byte[] datagram, int length, byte[] payload) {
    long low = (datagram[5] & 0xFF) | (datagram[6] & 0xFF) << 8 | (datagram[7] & 0xFF) << 16;
    long expected = opened.highest() + 1;
    long number = expected + (low - expected + NUMBER_SPAN / 2 & NUMBER_SPAN - 1) - NUMBER_SPAN / 2;
    if (opened.isTooOld(number) || opened.contains(number)) {
      return -1;
    }
    int payloadLength = opener.open(number, datagram, Wire.HEADER_BYTES, length, payload);
    if (payloadLength >= 0) {
      opened.add(number);
      lastOpened = number;
    }
    return payloadLength;
  }
}
