package dev.ghostline.internal.call;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.bridge.CallMapping;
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
  long micros;

  /** The bytes before the arguments. */
  int prefix;

  /** The same call as other builds have it. Reused; those in use come first. */
  private final List<Outgoing> translations = new ArrayList<>(0);

  /** If it is such a translation and in use, by what it was made. */
  @Nullable CallMapping mapping;

  Outgoing(Scene scene) {
    body = new BitsWriter(scene);
  }

  void address(@Nullable Part part, @Nullable RpcMethod method, int tag, long target, int lane) {
    this.part = part;
    this.method = method;
    envelope.set(lane, tag, target, tag == Message.REPLY ? null : method);
    prefix = 0;
  }

  /** Writes what comes before the arguments of a call. */
  void writePrefix(long requestId, boolean hasContext, long timeMicros) {
    request = requestId;
    micros = timeMicros;
    if (method().result() != null) {
      body.bits.writeVar(requestId);
    }
    if (hasContext) {
      body.bits.writeVar(timeMicros);
    }
    prefix = body.bits.byteLength();
  }

  /** Its translation by a mapping, or a free one to make that in. */
  Outgoing translation(Scene scene, CallMapping wanted) {
    for (int i = 0; i < translations.size(); i++) {
      CallMapping made = translations.get(i).mapping;
      if (made == null || made == wanted) {
        return translations.get(i);
      }
    }
    translations.add(new Outgoing(scene));
    return translations.get(translations.size() - 1);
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

  /** Comes after its last recipient. */
  void release() {
    mapping = null;
    if (shared != null) {
      shared.release();
      shared = null;
    }
    for (int i = 0; i < translations.size(); i++) {
      translations.get(i).release();
    }
  }

  public boolean isReliable() {
    return method == null || method.isReliable();
  }

  public boolean isAttached() {
    return method != null && method.isPostAttached();
  }

  /** Where its arguments start in its body, in bytes. */
  public int prefix() {
    return prefix;
  }

  /** The server time at which it was made. */
  public long micros() {
    return micros;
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
