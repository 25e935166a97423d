package dev.ghostline.internal.call;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.BodyPool;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.observe.Diagnostics;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.internal.world.CallRoute;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.internal.world.Throttle;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Limits;
import dev.ghostline.net.RpcException;
import dev.ghostline.spi.RpcMethod;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.spi.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Decides where a call runs, from its direction, this side, and who owns the actor. */
public final class Router implements CallRoute {
  /**
   * A multicast's body is shared among its recipients, unless a copy is as small as a reference.
   */
  private static final int LARGEST_COPIED_BYTES = 24;

  final Scene scene;
  final Diagnostics diagnostics;
  final Replies replies;
  final CallTranslator translator;
  private final Peers peers;
  private final Limits limits;
  private final BodyPool bodies;
  private final Dispatcher dispatcher;

  /** One for each call in progress, since a hook that runs locally may make calls of its own. */
  private final List<Outgoing> stack = new ArrayList<>();

  private int depth;
  private Terms terms;
  private ValueRules fromClient;
  private ValueRules fromServer;
  private long tick;

  /** The endpoint's clock as of this tick. */
  long now;

  /** The executor runs a task on the game thread, whichever thread hands it over. */
  public Router(
      Scene scene,
      Diagnostics diagnostics,
      Peers peers,
      Limits limits,
      BodyPool bodies,
      Executor gameThread) {
    this.bodies = bodies;
    this.scene = scene;
    this.diagnostics = diagnostics;
    this.peers = peers;
    this.limits = limits;
    translator = new CallTranslator(this, bodies);
    dispatcher = new Dispatcher(this);
    replies = new Replies(this, gameThread, limits.callTimeout().toNanos());
    adopt(scene.isClient() ? Terms.ofClient(limits) : Terms.ofServer(limits));
  }

  /**
   * Sets the limits on calls: an endpoint's own, until a client has agreed on them with its server.
   */
  public void adopt(Terms agreed) {
    terms = agreed;
    fromClient = new ValueRules(true, agreed.collectionElements(), agreed.nesting());
    fromServer = new ValueRules(false, Integer.MAX_VALUE, agreed.nesting());
  }

  /** For a client of a server of another build, whose own {@code @MaxLength} holds. */
  public void followOtherBuild() {
    fromServer =
        new ValueRules(false, Integer.MAX_VALUE, terms.nesting(), /* fromOtherBuild= */ true);
  }

  public Dispatcher dispatcher() {
    return dispatcher;
  }

  public Replies replies() {
    return replies;
  }

  public void setTime(long time) {
    now = time;
  }

  public void endTick() {
    tick++;
  }

  ValueRules rules(boolean clientToServer) {
    return clientToServer ? fromClient : fromServer;
  }

  /**
   * The message to write next. It is safe from nested calls between {@link #hold} and {@link
   * #release}.
   */
  Outgoing next() {
    if (depth == stack.size()) {
      stack.add(new Outgoing(scene));
    }
    return stack.get(depth);
  }

  Outgoing hold() {
    return stack.get(depth++);
  }

  void release() {
    stack.get(--depth).release();
  }

  @Override
  public WireWriter begin(Part target, RpcMethod method) {
    return begin(target, method, scene.serverMicros);
  }

  WireWriter begin(Part target, RpcMethod method, long micros) {
    Outgoing call = next();
    call.address(target, method, Message.tagOf(method), target.id(), method.lane());
    BitsWriter body = call.body.start(rules(scene.isClient() && crosses(target, method)));
    call.writePrefix(
        method.result() == null ? 0 : replies.nextRequest(),
        method.hasContext(),
        method.hasContext() ? micros : scene.serverMicros);
    return body;
  }

  /** Whether a call is meant for the other side, wherever it turns out to run. */
  private boolean crosses(Part target, RpcMethod method) {
    return !target.entity().isLocal()
        && scene.isClient() == (method.direction() == RpcMethod.Direction.SERVER);
  }

  @Override
  public void send(@Nullable Object audience) {
    Outgoing call = hold();
    try {
      route(call, audience, null);
    } finally {
      release();
    }
  }

  @Override
  public <T extends @Nullable Object> CompletableFuture<T> request() {
    CompletableFuture<T> result = new CompletableFuture<>();
    Outgoing call = hold();
    try {
      route(call, null, result);
    } finally {
      release();
    }
    return result;
  }

  private void route(
      Outgoing call, @Nullable Object audience, @Nullable CompletableFuture<?> result) {
    Part target = requireNonNull(call.part());
    RpcMethod method = call.method();
    Player owner = target.entity().owningPlayer();
    boolean crosses = crosses(target, method);
    if (crosses) {
      call.checkSize(
          method.propagates()
              ? Math.min(call.limitFor(terms), terms.propagateBytes())
              : call.limitFor(terms));
    }
    if (crosses && !scene.isClient() && method.isReliable() && method.isPostAttached()) {
      // Whether or not anyone gets the call, what it changes must reach those who come later.
      peers.onAttachedCall(target.entity());
    }
    if (target.isRemoved()) {
      drop(call, DropCause.NO_ACTOR, result);
    } else if (!crosses || (method.direction() == RpcMethod.Direction.CLIENT && owner == null)) {
      runHere(call, result);
    } else if (method.direction() == RpcMethod.Direction.MULTICAST) {
      if (method.isReliable()
          || Throttle.allows(target, method, limits.multicastsPerPeriod(), tick, now)) {
        fanOut(call, audience);
      } else {
        drop(call, DropCause.THROTTLED, null);
      }
      runHere(call, null);
    } else if (!scene.isClient()) {
      sendToOwner(requireNonNull(owner), target.entity(), call, result);
    } else if (owner == null && method.requiresOwnership()) {
      drop(call, DropCause.NOT_OWNER, result);
    } else {
      sendTo(peers.server(), call, result);
    }
  }

  private void runHere(Outgoing call, @Nullable CompletableFuture<?> result) {
    if (result != null) {
      replies.await(call, null, result);
    }
    dispatcher.runHere(call);
  }

  private void sendToOwner(
      Player owner, Entity entity, Outgoing call, @Nullable CompletableFuture<?> result) {
    if (owner.presence != null && !owner.inLevel && !entity.survivesTravel()) {
      drop(call, DropCause.LOADING, result);
    } else {
      peers.onSending(call, null);
      sendTo((Peer) owner.presence, call, result);
    }
  }

  private void sendTo(@Nullable Peer peer, Outgoing call, @Nullable CompletableFuture<?> result) {
    DropCause obstacle = peer == null ? DropCause.NO_CONNECTION : obstacleAt(peer, call);
    if (peer == null || obstacle != null) {
      drop(call, requireNonNull(obstacle), result);
      return;
    }
    if (result != null) {
      replies.await(call, peer, result);
    }
    transmit(peer, call);
  }

  /** Sends a multicast, or a call that propagates, to the clients that have its actor. */
  void fanOut(Outgoing call, @Nullable Object audience) {
    Entity entity = requireNonNull(call.part()).entity();
    List<Peer> recipients = call.recipients;
    recipients.clear();
    peers.addViewers(entity, recipients);
    int kept = 0;
    // The audience is the game's code and may throw, so it is asked before anything is sent.
    for (int i = 0; i < recipients.size(); i++) {
      Player player = requireNonNull(recipients.get(i).player());
      if (!(call.method().skipsOwner() && player == entity.owningPlayer())
          && (audience == null || scene.hooks().includes(audience, player))) {
        recipients.set(kept++, recipients.get(i));
      }
    }
    peers.onSending(call, audience);
    if (kept > 1 && call.body.bits.byteLength() > LARGEST_COPIED_BYTES) {
      call.shared = bodies.copyOf(call.body.bits, call.isReliable());
    }
    try {
      for (int i = 0; i < kept; i++) {
        Peer peer = recipients.get(i);
        DropCause obstacle = obstacleAt(peer, call);
        if (obstacle == null) {
          transmit(peer, call);
        } else {
          diagnostics.drop(call.part(), call.method(), peer.player(), obstacle);
        }
      }
    } finally {

      recipients.clear();
    }
  }

  /**
   * Why a call cannot go to one peer, or null. A client chooses its own limits, so those must never
   * make the server's code throw.
   */
  private @Nullable DropCause obstacleAt(Peer peer, Outgoing call) {
    if (!peer.isOpen()) {
      return DropCause.NO_CONNECTION;
    }
    if (!CallTranslator.canTake(peer, call)) {
      return DropCause.NOT_IN_BUILD;
    }
    try {
      int bytes = translator.toOlder(peer, call).argumentBytes();
      return bytes > call.limitFor(peer.terms()) ? DropCause.TOO_LARGE : null;
    } catch (Throwable marshalerThrew) {
      scene.errors().reportLater(marshalerThrew);
      return DropCause.BAD_ARGUMENT;
    }
  }

  private void transmit(Peer peer, Outgoing own) {
    Outgoing call = translator.toOlder(peer, own);
    peer.send(call);
    diagnostics.callSent(
        requireNonNull(call.part()), call.method(), peer.player(), call.argumentBytes());
  }

  private void drop(Outgoing call, DropCause cause, @Nullable CompletableFuture<?> result) {
    Part target = requireNonNull(call.part());
    RpcMethod method = call.method();
    boolean toOwner = !scene.isClient() && method.direction() == RpcMethod.Direction.CLIENT;
    diagnostics.drop(target, method, toOwner ? target.entity().owningPlayer() : null, cause);
    if (result != null) {
      result.completeExceptionally(
          new RpcException(
              RpcException.Kind.DROPPED, method + " was dropped: " + cause.explanation()));
    }
  }
}
