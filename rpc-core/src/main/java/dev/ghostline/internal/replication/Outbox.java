package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Link;
import dev.ghostline.internal.link.lane.BodyPool;
import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.PooledBody;
import dev.ghostline.internal.link.lane.ReliableLanes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one client must hear, in the order in which it happened during a tick. State is only marked
 * here and encoded at the end of the tick, so that it is whole and no older than the calls behind
 * it.
 */
final class Outbox {
  enum Kind {
    /** The entity whole: its parts, standing and state. */
    ANCHOR,
    /** Its state, for the sake of a call. */
    ATTACH,
    /** Makes the next message on an extra lane wait for the last one about this entity. */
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

    /** Whether other clients get the same body. */
    boolean shared;
  }

  private static final int MOST_POOLED = 4096;

  private final Link link;
  private final BodyPool bodies;
  private final List<Op> ops = new ArrayList<>();
  private int size;
  private long counted;

  Outbox(Link link, BodyPool bodies) {
    this.link = link;
    this.bodies = bodies;
  }

  boolean isEmpty() {
    return size == 0;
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

  /** Queues a reliable message. {@code shared} is the same body, if other clients get it too. */
  void addMessage(
      @Nullable Watch about, Envelope envelope, BitWriter body, @Nullable PooledBody shared) {
    if (size == 0 && about == null) {
      link.lanes().write(envelope, body.array(), body.byteLength(), shared);
    } else {
      encode(add(Kind.MESSAGE, about), envelope, body, shared);
    }
  }

  void addUnreliable(Envelope envelope, BitWriter body, @Nullable PooledBody shared) {
    if (size == 0) {
      sendUnreliable(envelope, body.array(), body.byteLength());
    } else {
      store(add(Kind.UNRELIABLE, null), envelope, body, shared);
    }
  }

  /** Makes an op the given message. */
  void encode(Op op, Envelope envelope, BitWriter body, @Nullable PooledBody shared) {
    op.kind = Kind.MESSAGE;
    store(op, envelope, body, shared);
    counted += body.byteLength() + 1;
    link.lanes().addBacklog(body.byteLength() + 1);
  }

  private void store(Op op, Envelope envelope, BitWriter body, @Nullable PooledBody shared) {
    op.envelope.set(envelope.lane, envelope.tag, envelope.target, envelope.call);
    op.shared = shared != null;
    op.body = shared != null ? shared.retain() : bodies.copyOf(body, op.kind == Kind.MESSAGE);
  }

  /**
   * Moves everything to the lanes. {@code stateWriter} writes the state that is only marked, and
   * may end the connection, which cancels the rest.
   */
  void flush(Consumer<Op> stateWriter) {
    ReliableLanes lanes = link.lanes();
    lanes.addBacklog(-counted);
    counted = 0;
    long after = 0;
    for (int i = 0; i < size; i++) {
      Op op = ops.get(i);
      switch (op.kind) {
        case ANCHOR, ATTACH -> stateWriter.accept(op);
        case AWAIT -> after = Math.max(after, requireNonNull(op.watch).messageEnd);
        case UNRELIABLE -> {
          PooledBody body = requireNonNull(op.body);
          sendUnreliable(op.envelope, body.array(), body.length());
        }
        case MESSAGE -> {
          PooledBody body = requireNonNull(op.body);
          op.envelope.after = after;
          lanes.write(op.envelope, body.array(), body.length(), op.shared ? body : null);
          after = op.envelope.lane == 0 ? after : 0;
          if (op.watch != null) {
            op.watch.messageEnd = lanes.main().written();
          }
        }
        case CANCELLED -> {}
      }
      cancel(op);
    }
    size = 0;
    while (ops.size() > MOST_POOLED) {
      ops.remove(ops.size() - 1);
    }
  }

  /** Frees what is queued, because the connection has ended, and counts the reliable calls. */
  void discard() {
    for (int i = 0; i < size; i++) {
      Op op = ops.get(i);
      if (op.kind == Kind.MESSAGE) {
        link.lanes().drop(op.envelope);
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

  private void sendUnreliable(Envelope envelope, byte[] body, int length) {
    link.unreliable()
        .add(
            requireNonNull(envelope.call),
            envelope.target,
            link.lanes().main().written(),
            body,
            length);
  }
}
