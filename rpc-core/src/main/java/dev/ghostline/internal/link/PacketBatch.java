package dev.ghostline.internal.link;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.Arrays;

/** Unsealed packets, end to end in one array of a fixed size. One thread at a time. */
final class PacketBatch {
  /** With {@link #MOST_BYTES}, room for a whole tick of a thousand players. */
  static final int MOST_PACKETS = 2_048;

  static final int MOST_BYTES = 1 << 20;

  private final byte[] bytes = new byte[MOST_BYTES];
  private final int[] starts = new int[MOST_PACKETS + 1];
  private final long[] numbers = new long[MOST_PACKETS];
  private final Session[] sessions = new Session[MOST_PACKETS];
  private final SocketAddress[] recipients = new SocketAddress[MOST_PACKETS];
  private int size;

  int size() {
    return size;
  }

  /** Whether another packet might not fit. */
  boolean isFull() {
    return size == MOST_PACKETS || starts[size] + Transport.MAX_DATAGRAM > MOST_BYTES;
  }

  void add(Session session, long number, BitWriter packet, SocketAddress recipient) {
    System.arraycopy(packet.array(), 0, bytes, starts[size], packet.byteLength());
    starts[size + 1] = starts[size] + packet.byteLength();
    numbers[size] = number;
    sessions[size] = session;
    recipients[size++] = recipient;
  }

  /** Seals a packet into {@code datagram}, and returns its length there. */
  int seal(int index, byte[] scratch, byte[] datagram) {
    int length = starts[index + 1] - starts[index];
    System.arraycopy(bytes, starts[index], scratch, 0, length);
    return sessions[index].seal(numbers[index], scratch, length, datagram);
  }

  SocketAddress recipient(int index) {
    return recipients[index];
  }

  /** Empties it, and lets go of the sessions' keys. */
  void clear() {
    Arrays.fill(sessions, 0, size, null);
    Arrays.fill(recipients, 0, size, null);
    size = 0;
  }
}
