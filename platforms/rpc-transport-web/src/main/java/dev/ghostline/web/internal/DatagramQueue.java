package dev.ghostline.web.internal;

import dev.ghostline.net.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Datagrams on their way between threads. Any thread may put, and one takes. A full one drops them,
 * as a socket would.
 */
final class DatagramQueue {
  interface Reader {
    void onDatagram(Peer peer, byte[] data, int length, long timeNs);
  }

  private static final int HEADER_BYTES = Long.BYTES + Short.BYTES;
  private static final int KEPT_BYTES = 64 << 10;
  private static final int SPARSE_USES = 50;

  private final int mostBytes;
  private final byte[] scratch = new byte[Transport.MAX_DATAGRAM];
  private Batch filling = new Batch();
  private Batch reading = new Batch();

  private static final class Batch {
    final ByteBuf bytes = Unpooled.buffer();
    final Queue<Peer> peers = new ArrayDeque<>();
    private int sparseUses;

    /** Itself, or a new one once the stall or flood that made it large is long over. */
    Batch cleared() {
      boolean isSparse =
          bytes.capacity() > KEPT_BYTES && bytes.writerIndex() < bytes.capacity() / 8;
      sparseUses = isSparse ? sparseUses + 1 : 0;
      bytes.clear();
      return sparseUses < SPARSE_USES ? this : new Batch();
    }
  }

  DatagramQueue(int mostBytes) {
    this.mostBytes = mostBytes;
  }

  synchronized void put(Peer peer, byte[] data, int length, long timeNs) {
    if (filling.bytes.writerIndex() + HEADER_BYTES + length <= mostBytes) {
      // In this order, a lack of memory leaves the two in step.
      filling.bytes.ensureWritable(HEADER_BYTES + length);
      filling.peers.add(peer);
      filling.bytes.writeLong(timeNs).writeShort(length).writeBytes(data, 0, length);
    }
  }

  /** Hands over what is there now, after whatever was left when a reader threw. */
  void take(Reader reader) {
    deliver(reader);
    synchronized (this) {
      Batch spent = reading.cleared();
      reading = filling;
      filling = spent;
    }
    deliver(reader);
  }

  synchronized int capacityBytes() {
    return filling.bytes.capacity() + reading.bytes.capacity();
  }

  private void deliver(Reader reader) {
    for (Peer peer; (peer = reading.peers.poll()) != null; ) {
      long timeNs = reading.bytes.readLong();
      int length = reading.bytes.readShort();
      reading.bytes.readBytes(scratch, 0, length);
      reader.onDatagram(peer, scratch, length, timeNs);
    }
  }
}
