package dev.ghostline.archive.internal.replay.play;

import dev.ghostline.internal.call.CallBudget;
import dev.ghostline.internal.call.Outgoing;
import dev.ghostline.internal.call.Peer;
import dev.ghostline.internal.call.Peers;
import dev.ghostline.internal.call.Router;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.lane.TotalBacklog;
import dev.ghostline.internal.observe.Diagnostics;
import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.state.receive.DirectReceiver;
import dev.ghostline.internal.state.receive.Receiver;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Errors;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.internal.world.SceneListener;
import dev.ghostline.net.ConnectionLimits;
import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.spi.RpcMethod;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.net.SocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** A client's scene and its calls, with no connection. What the game sends from it is dropped. */
final class OfflineClient implements SceneListener, Peer {
  final Scene scene;
  final Receiver receiver;
  final DirectReceiver direct;

  /** How to place each of the level's actors again, by its id. */
  final Long2ObjectLinkedOpenHashMap<Runnable> placings = new Long2ObjectLinkedOpenHashMap<>();

  private final Router router;
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final Terms terms = Terms.ofClient(Limits.builder().nesting(Terms.MOST_NESTING).build());
  private final CallBudget budget = new CallBudget(Integer.MAX_VALUE, 1, 0);
  private final Message message = new Message();
  private final BitWriter body = new BitWriter();

  OfflineClient(TypeTable types) {
    scene = new Scene(/* client= */ true, types, new Errors(this::nowNs), tasks::add);
    scene.isReplay = true;
    scene.isInputTick = () -> false;
    router =
        new Router(
            scene,
            new Diagnostics(scene),
            new Peers() {},
            Limits.DEFAULT,
            new TotalBacklog().bodies,
            tasks::add);
    router.adopt(terms);
    router.followOtherBuild();
    receiver = new Receiver(scene, new Player(unused -> {}), Terms.MOST_NESTING, () -> {});
    direct = new DirectReceiver(scene, receiver);
    scene.setCalls(router);
    scene.setListener(this);
  }

  private long nowNs() {
    return scene.localNs;
  }

  /** Runs what other threads have handed over, such as the end of a level's loading. */
  void runTasks() {
    for (int left = tasks.size(); left > 0; left--) {
      scene.guarded(tasks.remove());
    }
  }

  /** Runs a call as if the server had just sent it. */
  void deliver(long target, RpcMethod method, long micros, byte[] arguments) {
    body.clearAndShrink();
    if (method.result() != null) {
      body.writeVar(0);
    }
    if (method.hasContext()) {
      body.writeVar(micros);
    }
    body.writeBytes(arguments, 0, arguments.length);
    message.tag = Message.tagOf(method);
    message.target = target;
    message.lane = method.lane();
    message.body.wrap(body.array(), 0, body.byteLength());
    router.dispatcher().deliver(this, message, method.isReliable());
  }

  void tick(float seconds) {
    router.setTime(scene.localNs);
    scene.tickingActors = true;
    try {
      scene.tick(seconds);
    } finally {
      scene.tickingActors = false;
    }
    router.endTick();
  }

  @Override
  public void onPlacing(long id, Runnable again) {
    placings.put(id, again);
  }

  @Override
  public void onUnloading(long placedId) {
    placings.remove(placedId);
  }

  @Override
  public boolean isSent(Entity entity) {
    return direct.isSent(entity);
  }

  @Override
  public void onPlaced(Entity entity) {
    receiver.onPlaced(entity);
  }

  @Override
  public void onRemove(Entity entity, Ending ending) {
    receiver.onRemove(entity, ending);
  }

  /** A replay misses nothing, so what has not changed is at rest. */
  @Override
  public long confirmedMicros(Entity entity) {
    return Math.max(
        entity.updateMicros, entity.root.isEnding() ? entity.confirmedMicros : scene.heardMicros);
  }

  // The server, as the calls that come from it see it.

  @Override
  public @Nullable Player player() {
    return null;
  }

  @Override
  public @Nullable PeerBuild build() {
    return null;
  }

  @Override
  public Terms terms() {
    return terms;
  }

  @Override
  public CallBudget budget() {
    return budget;
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean has(Part part) {
    return true;
  }

  @Override
  public void send(Outgoing reply) {}

  @Override
  public void close(DisconnectReason reason) {}

  @Override
  public ConnectionStats stats() {
    return ConnectionStats.NONE;
  }

  @Override
  public ConnectionLimits limits() {
    return terms.toLimits(/* ofClient= */ true);
  }

  @Override
  public long roundTripNanos() {
    return 0;
  }

  @Override
  public long minRoundTripNanos() {
    return 0;
  }

  @Override
  public SocketAddress address() {
    throw new UnsupportedOperationException("A replay has no server");
  }
}
