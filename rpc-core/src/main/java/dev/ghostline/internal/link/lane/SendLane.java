package dev.ghostline.internal.link.lane;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Wire;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of a reliable, ordered lane: a stream of messages, cut into chunks wherever a
 * packet ends. In order, its offsets are acknowledged, sent, admitted by flow control, and written.
 */
public final class SendLane {
  private static final int CHUNK_HEADER_BITS =
      Wire.SECTION_BITS + Wire.LANE_BITS + Wire.CHUNK_LENGTH_BITS + 7;

  private final int number;
  private final SendBuffer bytes = new SendBuffer();
  private final UnacknowledgedCalls calls = new UnacknowledgedCalls();
  private final RangeSet acknowledged = new RangeSet();

  /** Starts and ends of the chunks to send again. */
  private final LongArrayList lost = new LongArrayList();

  private final BitReader reader = new BitReader();
  private long sent;
  private long admitted;
  private int lastTag = -1;
  private long lastTarget;

  SendLane(int number) {
    this.number = number;
  }

  /** Where the next message will start. */
  public long written() {
    return bytes.end();
  }

  /** Everything below this offset has left at least once. */
  public long sent() {
    return sent;
  }

  /** Everything below this offset has arrived. */
  public long acknowledged() {
    return bytes.start();
  }

  public long unsent() {
    return written() - sent;
  }

  boolean hasChunk() {
    return sent < admitted || !lost.isEmpty();
  }

  boolean isBlocked() {
    return admitted < written();
  }

  /** The bytes that it holds and shares with no other lane. */
  long ownBytes() {
    return bytes.ownBytes();
  }

  /** Appends a message. Its body is spliced in if it is shared, and else copied. */
  void write(Envelope envelope, byte[] body, int length, @Nullable PooledBody shared) {
    int tag = envelope.tag;
    long target = envelope.target;
    boolean repeats = tag == lastTag && target == lastTarget;
    bytes.appendVar((long) length << 1 | (repeats ? 1 : 0));
    if (!repeats) {
      bytes.appendVar(tag);
      bytes.appendVar(target);
      lastTag = tag;
      lastTarget = target;
    }
    if (number != 0) {
      bytes.appendVar(envelope.after);
    }
    if (shared == null) {
      bytes.append(body, length);
    } else {
      bytes.splice(shared);
    }
    if (envelope.call != null) {
      calls.add(envelope.call, written());
    }
  }

  /** Replaces bytes of a message that was copied, and has not been sent. */
  void overwrite(long offset, byte[] source) {
    bytes.overwrite(offset, source);
  }

  /**
   * Spends flow-control credit, on whole messages only: halves of messages on several lanes could
   * fill the peer's window with nothing that it can run.
   *
   * @return the credit that it took
   */
  long admit(long credit) {
    long before = admitted;
    if (written() - admitted <= credit) {
      admitted = written();
    }
    while (isBlocked()) {
      long next = admitted + sizeOfMessageAt(admitted);
      if (next - before > credit) {
        break;
      }
      admitted = next;
    }
    return admitted - before;
  }

  private long sizeOfMessageAt(long offset) {
    int index = bytes.readHeader(offset, reader).index();
    long first = reader.readVar();
    for (int fields = ((first & 1) == 0 ? 2 : 0) + (number == 0 ? 0 : 1); fields > 0; fields--) {
      reader.readVar();
    }
    return reader.index() - index + (first >>> 1);
  }

  /**
   * Writes chunks, lost ones first, until the packet is {@code limitBits} long. Returns the end of
   * the last, or -1.
   */
  long writeChunks(BitWriter out, int limitBits, SentPacket record) {
    long lastEnd = -1;
    while (hasChunk() && record.chunks.size() / 3 < Wire.MOST_CHUNKS) {
      boolean resend = !lost.isEmpty();
      long start = resend ? lost.getLong(0) : sent;
      long available = (resend ? lost.getLong(1) : admitted) - start;
      int room = (limitBits - out.bitLength() - CHUNK_HEADER_BITS - Bits.varSize(start)) / 8;
      if (room < Math.min(available, 16)) {
        break;
      }
      int length = (int) Math.min(available, room);
      out.write(Wire.STREAM, Wire.SECTION_BITS);
      out.write(number, Wire.LANE_BITS);
      out.writeVar(start);
      out.write(length, Wire.CHUNK_LENGTH_BITS);
      out.alignToByte();
      lastEnd = start + length;
      bytes.copyTo(out, start, lastEnd);
      record.chunks.add(number);
      record.chunks.add(start);
      record.chunks.add(lastEnd);
      if (!resend) {
        sent = lastEnd;
      } else if (length < available) {
        lost.set(0, lastEnd);
      } else {
        lost.removeElements(0, 2);
      }
    }
    return lastEnd;
  }

  void onArrived(long start, long end) {
    acknowledged.add(start, end, Integer.MAX_VALUE);
    bytes.release(acknowledged.prefix());
    calls.acknowledge(acknowledged.prefix());
  }

  void onLost(long start, long end) {
    if (!lost.isEmpty() && lost.getLong(lost.size() - 1) == start) {
      lost.set(lost.size() - 1, end);
    } else {
      lost.add(start);
      lost.add(end);
    }
  }

  void shrink() {
    bytes.shrink();
    calls.shrink();
  }

  /** Gives up on all that is not acknowledged. */
  void discard(DropListener listener) {
    bytes.release(written());
    calls.dropAll(listener);
  }
}
