package dev.ghostline.internal.link.lane;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.DropCause;
import dev.ghostline.spi.RpcMethod;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Unreliable calls that wait for a packet. Each remembers how much of lane 0 was written before it,
 * so that calls which share a packet run in the order in which they were made.
 *
 * <pre>
 * repeats:1 | var tag, var target: unless they repeat | early:1 [var bytes before the packet's end of lane 0]
 *           | small(length) | body
 * </pre>
 */
public final class UnreliableLane {
  private static final long PATIENCE = 100 * Nanos.MILLISECOND;
  private static final int MOST_BYTES = 256 * 1024;
  private static final int MOST_CALLS = 16 * 1024;
  private static final int KEPT_CALLS = 16;

  private static final class Call {
    @Nullable RpcMethod method;
    int tag;
    long target;
    long after;
    int length;

    /** When it was first passed over; the time before that was the game's, not the line's. */
    long waitingSince;
  }

  private final ArrayDeque<Call> waiting = new ArrayDeque<>();
  private final ArrayDeque<Call> pool = new ArrayDeque<>();
  private final ByteWindow bodies = new ByteWindow();
  private final DropListener drops;

  /** The most calls that waited at once since {@link #shrink}. */
  private int peakCalls;

  public UnreliableLane(DropListener drops) {
    this.drops = drops;
  }

  public boolean isEmpty() {
    return waiting.isEmpty();
  }

  public void add(Envelope envelope, long after, byte[] body, int length) {
    while (waiting.size() >= MOST_CALLS || bodies.end() - bodies.start() > MOST_BYTES) {
      expireFirst();
    }
    Call call = pool.isEmpty() ? new Call() : pool.removeLast();
    call.method = envelope.call;
    call.tag = envelope.tag;
    call.target = envelope.target;
    call.after = after;
    call.length = length;
    call.waitingSince = Long.MAX_VALUE;
    waiting.addLast(call);
    peakCalls = Math.max(peakCalls, waiting.size());
    bodies.put(bodies.end(), body, 0, length);
  }

  /** Starts the clock of the calls that this tick left behind, and drops those whose time is up. */
  public void expire(long now) {
    for (int left = waiting.size(); left > 0; left--) {
      Call call = waiting.removeFirst();
      call.waitingSince = Math.min(call.waitingSince, now);
      waiting.addLast(call);
    }
    while (!waiting.isEmpty() && now - waiting.getFirst().waitingSince >= PATIENCE) {
      expireFirst();
    }
  }

  private void expireFirst() {
    drops.onDropped(requireNonNull(removeFirst().method), DropCause.CONGESTED);
  }

  private Call removeFirst() {
    Call call = waiting.removeFirst();
    bodies.release(bodies.start() + call.length);
    pool.addLast(call);
    return call;
  }

  /**
   * Writes as many calls as fit. {@code mainEnd} is where this packet's part of lane 0 ends, or -1.
   */
  public void write(BitWriter out, int limitBits, long mainEnd) {
    int lastTag = -1;
    long lastTarget = 0;
    while (!waiting.isEmpty()) {
      Call call = waiting.getFirst();
      int tag = call.tag;
      int start = out.bitLength();
      boolean repeats = tag == lastTag && call.target == lastTarget;
      out.writeBit(repeats);
      if (!repeats) {
        out.writeVar(tag);
        out.writeVar(call.target);
      }
      out.writeBit(call.after < mainEnd);
      if (call.after < mainEnd) {
        out.writeVar(mainEnd - call.after);
      }
      out.writeSmall(call.length);
      if (out.bitLength() + call.length * 8 > limitBits) {
        out.truncate(start);
        return;
      }
      out.writeBytes(bodies.array(), bodies.indexOf(bodies.start()), call.length);
      lastTag = tag;
      lastTarget = call.target;
      removeFirst();
    }
  }

  /** Reads the next call of a section into a message that holds the previous one, or the tag -1. */
  public static void read(BitReader in, long mainEnd, int maxBytes, Message message) {
    if (!in.readBit()) {
      message.tag = in.readVar(Integer.MAX_VALUE);
      message.target = in.readVar();
    }
    MalformedException.check(message.isCall(), "an unreliable message is not a call");
    message.after = in.readBit() ? mainEnd - in.readCounter() : Long.MAX_VALUE;
    message.length = in.readSmall(maxBytes + Message.ENVELOPE_BYTES);
    message.body.take(in, message.length * 8);
  }

  /** Gives back the memory of a burst, and keeps what the traffic since the last time needed. */
  public void shrink() {
    bodies.shrink();
    while (waiting.size() + pool.size() > Math.max(KEPT_CALLS, peakCalls)) {
      pool.removeLast();
    }
    peakCalls = waiting.size();
  }
}
