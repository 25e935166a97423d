package dev.ghostline.internal.call;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.lane.PooledBody;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.RpcMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call or a reply on its way out. Reused.
 *
 * <pre>
 * call  = var request: if it returns a future | var microseconds: if it has a context | arguments
 * reply = status:2 | the result, or a sized message
 * </pre>
 */
public final class Outgoing {
  public final BitsWriter body;
  final List<Peer> recipients = new ArrayList<>();
  private @Nullable Part part;
  private @Nullable RpcMethod method;
  private final Envelope envelope = new Envelope();

  /** A copy of the body that all recipients hold, while it is sent to several. */
  @Nullable PooledBody shared;

  long request;

  /** The bytes before the arguments. */
  int prefix;

  Outgoing(Scene scene) {
    body = new BitsWriter(scene);
  }

  void address(@Nullable Part part, @Nullable RpcMethod method, int tag, long target, int lane) {
    this.part = part;
    this.method = method;
    envelope.set(lane, tag, target, tag == Message.REPLY ? null : method);
    prefix = 0;
  }

  /** What the call is on. Null only for the reply to a call on something unknown. */
  public @Nullable Part part() {
    return part;
  }

  public RpcMethod method() {
    return requireNonNull(method);
  }

  public Envelope envelope() {
    return envelope;
  }

  public @Nullable PooledBody shared() {
    return shared;
  }

  void unshare() {
    if (shared != null) {
      shared.release();
      shared = null;
    }
  }

  public boolean isReliable() {
    return method == null || method.isReliable();
  }

  public boolean isAttached() {
    return method != null && method.isPostAttached();
  }

  int argumentBytes() {
    return body.bits.byteLength() - prefix;
  }

  int limitFor(Terms terms) {
    return isReliable() ? terms.sendBytes() : terms.unreliableBytes();
  }

  void checkSize(int limit) {
    if (argumentBytes() > limit) {
      throw new IllegalArgumentException(
          method
              + (envelope.call == null ? " has a result of " : " has arguments of ")
              + argumentBytes()
              + " bytes, over the limit of "
              + limit
              + (isReliable() ? "" : " for an unreliable call"));
    }
  }
}
