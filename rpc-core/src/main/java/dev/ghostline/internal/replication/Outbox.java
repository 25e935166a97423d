package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.bits.BitWriter;
import dev.ghostline.internal.link.Link;
import dev.ghostline.internal.link.ReliableLanes;
import dev.ghostline.spi.RpcMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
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
    Kind kind = Kind.CANCELLED;
    @Nullable Watch watch;
    @Nullable RpcMethod method;
    Standing standing = Standing.NONE;
    int lane;
    int tag;
    long target;
    int offset;
    int length;
  }

  private static final int MOST_POOLED = 4096;

  private final Link link;
  private final List<Op> ops = new ArrayList<>();
  private final BitWriter bodies = new BitWriter();
  private int size;
  private long counted;

  Outbox(Link link) {
    this.link = link;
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

  void addMessage(@Nullable Watch about, int lane, int tag, long target, BitWriter body) {
    if (size == 0 && about == null) {
      link.lanes().write(lane, tag, target, 0, body.array(), 0, body.byteLength());
    } else {
      encode(add(Kind.MESSAGE, about), lane, tag, target, body);
    }
  }

  void addUnreliable(RpcMethod method, long target, BitWriter body) {
    if (size == 0) {
      link.unreliable()
          .add(method, target, link.lanes().main().written(), body.array(), 0, body.byteLength());
    } else {
      Op op = add(Kind.UNRELIABLE, null);
      op.method = method;
      store(op, target, body);
    }
  }

  /** Makes an op the given message. */
  void encode(Op op, int lane, int tag, long target, BitWriter body) {
    op.kind = Kind.MESSAGE;
    op.lane = lane;
    op.tag = tag;
    store(op, target, body);
    counted += op.length + 1;
    link.lanes().addBacklog(op.length + 1);
  }

  private void store(Op op, long target, BitWriter body) {
    op.target = target;
    op.offset = bodies.byteLength();
    op.length = body.byteLength();
    bodies.writeBytes(body.array(), 0, op.length);
  }

  /** Moves everything to the lanes. {@code stateWriter} writes the state that is only marked. */
  void flush(Consumer<Op> stateWriter, BooleanSupplier stillOpen) {
    ReliableLanes lanes = link.lanes();
    lanes.addBacklog(-counted);
    counted = 0;
    long after = 0;
    for (int i = 0; i < size && stillOpen.getAsBoolean(); i++) {
      Op op = ops.get(i);
      switch (op.kind) {
        case ANCHOR, ATTACH -> stateWriter.accept(op);
        case AWAIT -> after = Math.max(after, requireNonNull(op.watch).messageEnd);
        case UNRELIABLE ->
            link.unreliable()
                .add(
                    requireNonNull(op.method),
                    op.target,
                    lanes.main().written(),
                    bodies.array(),
                    op.offset,
                    op.length);
        case MESSAGE -> {
          lanes.write(op.lane, op.tag, op.target, after, bodies.array(), op.offset, op.length);
          after = op.lane == 0 ? after : 0;
          if (op.watch != null) {
            op.watch.messageEnd = lanes.main().written();
          }
        }
        case CANCELLED -> {}
      }
      op.watch = null;
    }
    size = 0;
    bodies.clearAndShrink();
    while (ops.size() > MOST_POOLED) {
      ops.remove(ops.size() - 1);
    }
  }
}
