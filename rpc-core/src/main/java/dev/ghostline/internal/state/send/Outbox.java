package dev.ghostline.internal.state.send;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.BodyPool;
import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.PooledBody;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.util.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one viewer must hear, in the order in which it happened during a tick. State is only marked
 * here and encoded at the end of the tick, so that it is whole and no older than the calls behind
 * it.
 */
final class Outbox {
  enum Kind {
    /** The actor's parts, standing and state, as a baseline for later updates. */
    ANCHOR,
    /** Its state, for the sake of a call. */
    ATTACH,
    /** Makes the next message on an extra lane wait for the last one about this actor. */
    AWAIT,
    /** A message that is already encoded. */
    MESSAGE,
    UNRELIABLE,
    CANCELLED
  }

  static final class Op {
    final Envelope envelope = new Envelope();
    Kind kind = Kind.CANCELLED;
    @Nullable Watch watch;
    Standing standing = Standing.NONE;
    @Nullable PooledBody body;

    /** Whether other viewers get the same body. */
    boolean shared;
  }

  /** Writes the state that was only marked. */
  interface StateWriter {
    void beforeMessageAbout(Watch watch);

    void writeMarked(Op op);
  }

  private static final int MOST_POOLED = 4096;

  private final Sink sink;
  private final BodyPool bodies;
  private final List<Op> ops = new ArrayList<>();
  private int size;
  private long countedBytes;

  Outbox(Sink sink, BodyPool bodies) {
    this.sink = sink;
    this.bodies = bodies;
  }

  boolean isEmpty() {
    return size == 0;
  }

  boolean isAboutBatch() {
    for (int i = 0; i < size; i++) {
      Watch watch = ops.get(i).watch;
      if (watch != null && watch.inBatch) {
        return true;
      }
    }
    return false;
  }

  boolean isLast(Op op) {
    return size > 0 && ops.get(size - 1) == op;
  }

  Op add(Kind kind, @Nullable Watch watch) {
    if (size == ops.size()) {
      ops.add(new Op());
    }
    Op op = ops.get(size++);
    op.kind = kind;
    op.watch = watch;
    op.standing = watch == null ? Standing.NONE : watch.standing;
    return op;
  }

  /** Queues a reliable message. {@code shared} is the same body, if other viewers get it too. */
  void addMessage(
      @Nullable Watch about, Envelope envelope, BitWriter body, @Nullable PooledBody shared) {
    if (size == 0 && about == null) {
      sink.write(envelope, body.array(), body.byteLength(), shared);
    } else {
      encode(add(Kind.MESSAGE, about), envelope, body, shared);
    }
  }

  void addUnreliable(Envelope envelope, BitWriter body, @Nullable PooledBody shared) {
    if (size == 0) {
      sink.writeUnreliable(envelope, body.array(), body.byteLength());
    } else {
      store(add(Kind.UNRELIABLE, null), envelope, body, shared);
    }
  }

  /** Makes an op the given message. */
  void encode(Op op, Envelope envelope, BitWriter body, @Nullable PooledBody shared) {
    op.kind = Kind.MESSAGE;
    store(op, envelope, body, shared);
    countedBytes += body.byteLength() + 1;
    sink.addBacklog(body.byteLength() + 1);
  }

  private void store(Op op, Envelope envelope, BitWriter body, @Nullable PooledBody shared) {
    op.envelope.set(envelope.lane, envelope.tag, envelope.target, envelope.call);
    op.shared = shared != null;
    op.body = shared != null ? shared.retain() : bodies.copyOf(body, op.kind == Kind.MESSAGE);
  }

  /** Moves everything to the sink. The writer may end the connection, which cancels the rest. */
  void flush(StateWriter writer) {
    sink.addBacklog(-countedBytes);
    countedBytes = 0;
    long after = 0;
    for (int i = 0; i < size; i++) {
      Op op = ops.get(i);
      if (op.watch != null && op.kind != Kind.CANCELLED) {
        writer.beforeMessageAbout(op.watch);
      }
      switch (op.kind) {
        case ANCHOR, ATTACH -> writer.writeMarked(op);
        case AWAIT -> after = Math.max(after, requireNonNull(op.watch).messageEnd);
        case UNRELIABLE -> {
          PooledBody body = requireNonNull(op.body);
          sink.writeUnreliable(op.envelope, body.array(), body.length());
        }
        case MESSAGE -> {
          PooledBody body = requireNonNull(op.body);
          op.envelope.after = after;
          sink.write(op.envelope, body.array(), body.length(), op.shared ? body : null);
          after = op.envelope.lane == 0 ? after : 0;
          if (op.watch != null) {
            op.watch.messageEnd = sink.written();
            op.watch.sentStanding = op.standing;
          }
        }
        case CANCELLED -> {}
      }
      cancel(op);
    }
    size = 0;
    Lists.truncate(ops, MOST_POOLED);
  }

  /** Frees what is queued, because the connection has ended, and counts the reliable calls. */
  void discard() {
    for (int i = 0; i < size; i++) {
      Op op = ops.get(i);
      if (op.kind == Kind.MESSAGE) {
        sink.drop(op.envelope);
      }
      cancel(op);
    }
  }

  private static void cancel(Op op) {
    if (op.body != null) {
      op.body.release();
    }
    op.kind = Kind.CANCELLED;
    op.body = null;
    op.watch = null;
  }
}
