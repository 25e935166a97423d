package dev.ghostline.internal.call;

import dev.ghostline.internal.bridge.CallMapping;
import dev.ghostline.internal.bridge.ClassMapping;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DropCause;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.RpcMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a call that has arrived, since the peer may be wrong or lying, and then runs it. */
public final class Dispatcher {
  /** The id of a method that neither build has. */
  private static final int NO_SUCH_METHOD = Integer.MAX_VALUE;

  private final Router router;
  private final List<Invocation> stack = new ArrayList<>();
  private int depth;

  Dispatcher(Router router) {
    this.router = router;
  }

  /**
   * Handles a peer's call. False means that it is reliable and must wait for a later tick.
   *
   * @throws MalformedException if no honest peer could have sent it
   */
  public boolean deliver(Peer peer, Message message, boolean reliable) {
    Part target = router.scene.find(message.target);
    Player caller = peer.player();
    long request = Message.wantsReply(message.tag) ? message.body.readCounter() : 0;
    MalformedException.check(reliable || request == 0, "an unreliable call asks for a reply");
    // What was never sent to a client must look to it like what does not exist.
    if (target == null || (caller != null && !peer.has(target))) {
      return drop(peer, message, meantMethod(peer, message), DropCause.NO_ACTOR, request);
    }
    int id = presentIdOf(peer, target.type(), message);
    if (id < 0) {
      return drop(peer, message, null, DropCause.NOT_IN_BUILD, request);
    }
    RpcMethod method = methodOf(target, id, message, caller != null, reliable);
    if (caller != null) {
      if (method.requiresOwnership() && target.entity().owningPlayer() != caller) {
        return drop(peer, message, method, DropCause.NOT_OWNER, request);
      }
      CallMapping mapping = CallTranslator.mappingOf(peer, target, method);
      if (mapping != null
          && !(router.translator.toPresent(peer, message, method, mapping)
              && mayPropagate(peer, message, method))) {
        return drop(peer, message, method, DropCause.OUTDATED_ARGUMENT, request);
      }
      if (method.propagates()) {
        MalformedException.check(
            mayPropagate(peer, message, method), "a propagating call is over the size limit");
        if (!peer.budget().takePropagate(message.length, router.now)) {
          return !reliable && drop(peer, message, method, DropCause.RATE_LIMITED, 0);
        }
      }
      if (!peer.budget().takeRate(method, router.now)) {
        return drop(peer, message, method, DropCause.RATE_LIMITED, request);
      }
    }
    Invocation invocation = push();
    try {
      invocation.runFrom(peer, target, method, request, message);
    } finally {
      depth--;
    }
    if (caller != null && method.propagates() && !invocation.wasRelayed()) {
      peer.budget().refundPropagate(message.length);
    }
    return true;
  }

  /** Counts a call that will not be run, and whose caller gets no reply. */
  public void skip(Peer peer, Message message, DropCause cause) {
    drop(peer, message, meantMethod(peer, message), cause, 0);
  }

  /** The method of a call that is dropped unchecked, if that can still be told. */
  private @Nullable RpcMethod meantMethod(Peer peer, Message message) {
    NetType<?> type = router.diagnostics.typeOf(message.target);
    int id = type == null ? -1 : presentIdOf(peer, type, message);
    return type == null || id < 0 || id >= type.methods().size() ? null : type.methods().get(id);
  }

  /** The id that a call's method has in this build; -1 if only the peer's has it. */
  private static int presentIdOf(Peer peer, NetType<?> type, Message message) {
    int id = Message.methodOf(message.tag);
    PeerBuild build = CallTranslator.otherBuildOf(peer);
    if (build == null) {
      return id;
    }
    ClassMapping older = build.mappingOf(type);
    if (older == null || id >= older.older.calls().size()) {
      return NO_SUCH_METHOD;
    }
    CallMapping call = older.ofOlderCall(id);
    return call == null ? -1 : call.presentId;
  }

  private static boolean mayPropagate(Peer peer, Message message, RpcMethod method) {
    return !method.propagates()
        || message.length - Message.ENVELOPE_BYTES / 2 <= peer.terms().propagateBytes();
  }

  private static RpcMethod methodOf(
      Part target, int id, Message message, boolean fromClient, boolean reliable) {
    List<RpcMethod> methods = target.type().methods();
    MalformedException.check(
        id < methods.size(), "a call names a method that its actor does not have");
    RpcMethod method = methods.get(id);
    boolean toServer = method.direction() == RpcMethod.Direction.SERVER;
    MalformedException.check(
        fromClient ? toServer : !toServer || method.propagates(),
        "a call goes in the wrong direction");
    MalformedException.check(
        method.isReliable() == reliable
            && method.lane() == message.lane
            && Message.wantsReply(message.tag) == (method.result() != null),
        "a call is on the wrong lane");
    return method;
  }

  private boolean drop(
      Peer peer, Message message, @Nullable RpcMethod method, DropCause cause, long request) {
    Part target = router.scene.find(message.target);
    router.diagnostics.dropReceived(message.target, target, method, peer.player(), cause);
    if (request != 0) {
      router.replies.sendDropped(peer, request, message.lane, cause);
    }
    return true;
  }

  /**
   * Runs this side's own call from its encoded arguments, so that they are copied and quantized as
   * anywhere else.
   */
  void runHere(Outgoing call) {
    Invocation invocation = push();
    try {
      invocation.runHere(call);
    } finally {
      depth--;
    }
  }

  private Invocation push() {
    if (depth == stack.size()) {
      stack.add(new Invocation(router));
    }
    return stack.get(depth++);
  }
}
