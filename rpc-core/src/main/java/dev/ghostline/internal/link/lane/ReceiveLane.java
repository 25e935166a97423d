package dev.ghostline.internal.link.lane;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import org.jspecify.annotations.Nullable;

/** The receiving half of a reliable, ordered lane: it puts chunks back together into messages. */
public final class ReceiveLane {
  /** Far more holes than loss makes, and few enough that a peer cannot make us search for long. */
  private static final int MOST_HOLES = 1024;

  private final int number;
  private final ByteWindow bytes = new ByteWindow();
  private final RangeSet received = new RangeSet();
  private final Message message = new Message();
  private int lastTag = -1;
  private long lastTarget;
  private long messageEnd;

  ReceiveLane(int number) {
    this.number = number;
    message.lane = number;
  }

  /** Everything below this offset has been handled. */
  public long consumed() {
    return bytes.start();
  }

  long highest() {
    return bytes.end();
  }

  /** Returns false if the chunk was not kept, so that its packet must not be acknowledged. */
  boolean put(long offset, byte[] source, int from, int length) {
    int known = (int) Math.min(length, Math.max(0, received.prefix() - offset));
    if (known == length) {
      return true;
    }
    if (!received.add(offset, offset + length, MOST_HOLES)) {
      return false;
    }
    bytes.put(offset + known, source, from + known, length - known);
    return true;
  }

  /** The next message if all of it is here, which stays the next until {@link #consume()}. */
  public @Nullable Message peek(int maxBytes) {
    int available =
        (int) Math.min(received.prefix() - consumed(), maxBytes + 2L * Message.ENVELOPE_BYTES);
    int index = bytes.indexOf(consumed());
    if (!holdsNumbers(index, available, 1)) {
      return null;
    }
    BitReader in = message.body.wrap(bytes.array(), index, available);
    long first = in.readVar();
    MalformedException.check(
        first >>> 1 <= maxBytes + Message.ENVELOPE_BYTES, "a message is over the size limit");
    boolean repeats = (first & 1) != 0;
    if (!holdsNumbers(in.index(), in.remaining() / 8, (repeats ? 0 : 2) + (number == 0 ? 0 : 1))) {
      return null;
    }
    message.tag = repeats ? lastTag : in.readVar(Integer.MAX_VALUE);
    MalformedException.check(message.tag >= 0, "the first message of a lane repeats another");
    message.target = repeats ? lastTarget : in.readVar();
    message.after = number == 0 ? 0 : in.readCounter();
    message.length = (int) (first >>> 1);
    if (in.remaining() / 8 < message.length) {
      return null;
    }
    messageEnd = consumed() + in.index() - index + message.length;
    in.wrap(bytes.array(), in.index(), message.length);
    return message;
  }

  /** How many bytes have arrived without a gap behind the message last peeked. */
  long arrivedBehindMessage() {
    return received.prefix() - messageEnd;
  }

  /** Moves past the message last peeked. Its body stays readable until more data arrives. */
  public void consume() {
    lastTag = message.tag;
    lastTarget = message.target;
    bytes.release(messageEnd);
  }

  /**
   * Whether that many variable-length numbers end within the bytes at hand, or plainly never will.
   */
  private boolean holdsNumbers(int index, int available, int count) {
    int missing = count;
    for (int i = 0; i < available && missing > 0; i++) {
      if (bytes.array()[index + i] >= 0 || i >= Message.ENVELOPE_BYTES) {
        missing--;
      }
    }
    return missing == 0;
  }

  void shrink() {
    bytes.shrink();
    // Else the last message would keep the old array alive.
    message.body.wrap(bytes.array(), 0, 0);
  }
}
