package dev.ghostline.internal.call;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.spi.IncomingCall;
import dev.ghostline.spi.RpcMethod;
import dev.ghostline.spi.WireReader;
import dev.ghostline.spi.WireWriter;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One call on its way through decoding, {@code _Validate} and {@code _Implementation}. Reused. */
final class Invocation implements IncomingCall {
  /** How far back a client may date its call. */
  private static final long OLDEST_CLAIM_MICROS = 2_000_000;

  private enum Step {
    DECODING,
    VALIDATING,
    RUNNING
  }

  private final Router router;
  private final ArgumentReader arguments;
  private @Nullable Peer peer;
  private @Nullable Player caller;
  private @Nullable Part target;
  private @Nullable RpcMethod method;
  private Step step = Step.DECODING;
  private long request;
  private long micros;
  private int bytes;
  private boolean relayed;

  /** Contexts are immutable, so the calls that one player made in one tick share one. */
  private @Nullable Object context;

  private @Nullable Player contextCaller;
  private long contextMicros;

  Invocation(Router router) {
    this.router = router;
    arguments = new ArgumentReader(router);
  }

  boolean wasRelayed() {
    return relayed;
  }

  void runFrom(Peer sender, Part part, RpcMethod called, long requestId, Message message) {
    arguments.from(sender, message.body);
    run(sender, part, called, requestId);
  }

  void runHere(Outgoing call) {
    arguments.from(call.body);
    run(
        null,
        requireNonNull(call.part()),
        call.method(),
        call.method().result() == null ? 0 : arguments.bits.readVar());
  }

  private void run(@Nullable Peer sender, Part part, RpcMethod called, long requestId) {
    peer = sender;
    caller = sender == null ? null : sender.player();
    target = part;
    method = called;
    request = requestId;
    relayed = false;
    step = Step.DECODING;
    if (called.hasContext()) {
      micros = believable(arguments.bits.readCounter());
    }
    bytes = arguments.bits.remaining() / Byte.SIZE;
    try {
      called.invoke(part.instance, this);
    } catch (Throwable error) {
      onThrow(error);
    } finally {
      if (sender != null && step != Step.DECODING) {
        router.diagnostics.callFinished();
      }
      peer = null;
      target = null;
    }
  }

  /**
   * A client's clock is its own, so its claim is kept from the future, the far past, and going
   * back.
   */
  private long believable(long claimed) {
    if (peer == null || caller == null) {
      return claimed;
    }
    CallBudget budget = peer.budget();
    long now = router.scene.serverMicros;
    budget.claimedMicros =
        Math.min(now, Math.max(Math.max(claimed, budget.claimedMicros), now - OLDEST_CLAIM_MICROS));
    return budget.claimedMicros;
  }

  private void onThrow(Throwable error) {
    if (step == Step.DECODING && arguments.isMissingActor()) {
      dropForMissingActor();
    } else if (step == Step.DECODING
        && peer != null
        && (caller != null || error instanceof MalformedException)) {
      // A record or marshaler that refuses its values speaks for the protocol.
      throw unreadable(method(), error);
    } else if (step == Step.VALIDATING) {
      kick();
      router.scene.errors().report(error);
    } else {
      if (step == Step.DECODING) {
        router.diagnostics.drop(target, method, caller, DropCause.BAD_ARGUMENT);
      }
      if (request != 0) {
        router.replies.send(replyAddress(), null, error);
      } else {
        router.scene.errors().report(error);
      }
    }
  }

  static MalformedException unreadable(RpcMethod method, Throwable error) {
    return new MalformedException(
        method
            + ": "
            + (error instanceof MalformedException
                ? error.getMessage()
                : "its arguments were refused"));
  }

  @Override
  public WireReader arguments() {
    return arguments;
  }

  @Override
  public boolean decoded() {
    arguments.checkFinished();
    if (arguments.isMissingActor()) {
      dropForMissingActor();
      return false;
    }
    if (peer != null) {
      router.diagnostics.callReceived(requireNonNull(target), method(), caller, bytes);
    }
    step = needsValidation() ? Step.VALIDATING : Step.RUNNING;
    return true;
  }

  private void dropForMissingActor() {
    router.diagnostics.drop(target, method, caller, DropCause.MISSING_ARGUMENT);
    if (request != 0) {
      router.replies.sendDropped(
          requireNonNull(peer), request, method().lane(), DropCause.MISSING_ARGUMENT);
    }
  }

  @Override
  public boolean needsValidation() {
    return caller != null && method().isValidated();
  }

  @Override
  public boolean validated(boolean verdict) {
    step = Step.RUNNING;
    if (!verdict) {
      kick();
    }
    return requireNonNull(peer).isOpen();
  }

  private void kick() {
    requireNonNull(peer)
        .close(
            new DisconnectReason(
                DisconnectReason.Kind.VALIDATION_FAILED, method + "_Validate refused a call"));
  }

  @Override
  public Object context() {
    if (context == null || contextCaller != caller || contextMicros != micros) {
      context = router.scene.hooks().context(caller, micros);
      contextCaller = caller;
      contextMicros = micros;
    }
    return context;
  }

  @Override
  public void reply(@Nullable Object result) {
    router.replies.send(replyAddress(), result, null);
  }

  @Override
  public void replyLater(CompletionStage<?> result) {
    router.replies.sendWhenDone(
        replyAddress(),
        requireNonNull(result, "An _Implementation returned null instead of a future"));
  }

  private Replies.Address replyAddress() {
    return new Replies.Address(peer, requireNonNull(target), method(), request);
  }

  @Override
  public @Nullable WireWriter relay() {
    Part part = requireNonNull(target);
    if (router.scene.isClient() || part.entity().isLocal()) {
      return null;
    }
    if (part.isRemoved()) {
      router.diagnostics.drop(part, method, caller, DropCause.NO_ACTOR);
      return null;
    }
    return router.begin(part, method(), micros);
  }

  @Override
  public void relayed() {
    relayed = true;
    Outgoing call = router.hold();
    try {

      router.fanOut(call, null);
    } finally {
      router.release();
    }
  }

  private RpcMethod method() {
    return requireNonNull(method);
  }
}
