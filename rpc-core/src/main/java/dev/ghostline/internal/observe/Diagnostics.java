package dev.ghostline.internal.observe;

import dev.ghostline.internal.platform.Log;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.TickPhase;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.RpcMethod;
import java.net.SocketAddress;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts calls and drops, and passes what happens in an endpoint on to the game's observers. */
public final class Diagnostics {
  private static final Log LOG = Log.CORE;

  private final Scene scene;
  private final Map<DropCause, Drops> drops = new EnumMap<>(DropCause.class);
  private @Nullable Probe probe;
  private @Nullable Departed departed;
  private long callsSent;
  private long callsReceived;

  private static final class Drops {
    final Set<@Nullable RpcMethod> warnedOf = new HashSet<>();
    final Set<@Nullable RpcMethod> noted = new HashSet<>();
    long count;
  }

  public Diagnostics(Scene scene) {
    this.scene = scene;
    scene.setRemovalListener(this::onRemoved);
  }

  /** Null while nobody observes. */
  public @Nullable Probe probe() {
    return probe;
  }

  public void setProbe(@Nullable Probe probe) {
    this.probe = probe;
  }

  private void onRemoved(Part part, Ending ending) {
    if (probe != null) {
      if (departed == null) {
        departed = new Departed();
      }
      departed.add(part);
      probe.onRemoved(part, ending);
    }
  }

  /** The class of what has an id, or, while someone observes, of what had it lately. */
  public @Nullable NetType<?> typeOf(long id) {
    Part part = scene.find(id);
    return part != null ? part.type() : departed == null ? null : departed.typeOf(id);
  }

  /** Counts a dropped call. The method is null if its actor's class is not known. */
  public void drop(
      @Nullable Part target, @Nullable RpcMethod method, @Nullable Player player, DropCause cause) {
    count(
        target == null ? 0 : target.id(),
        target,
        method,
        player,
        cause,
        cause == DropCause.UNDELIVERED || cause == DropCause.NOT_IN_BUILD);
  }

  /** The same for a peer's call, which names an id even if nothing here has it. */
  public void dropReceived(
      long targetId,
      @Nullable Part target,
      @Nullable RpcMethod method,
      @Nullable Player player,
      DropCause cause) {
    // Any line reorders packets, and calls cross despawns, transfers and goodbyes on their way.
    boolean ordinary =
        switch (cause) {
          case OUT_OF_ORDER, NO_ACTOR, NOT_OWNER, UNDELIVERED, NOT_IN_BUILD -> true;
          default -> false;
        };
    count(targetId, target, method, player, cause, ordinary);
  }

  /** An {@code ordinary} drop is no mistake of the game's, so it is not warned of. */
  private void count(
      long targetId,
      @Nullable Part target,
      @Nullable RpcMethod method,
      @Nullable Player player,
      DropCause cause,
      boolean ordinary) {
    Drops forCause = drops.computeIfAbsent(cause, unused -> new Drops());
    forCause.count++;
    if ((ordinary ? forCause.noted : forCause.warnedOf).add(method)) {
      String line = "Dropped a call{}: {}. Further drops like it are only counted, as {}.";
      Object[] details = {method == null ? "" : " of " + method, cause.explanation(), cause};
      if (!ordinary) {
        LOG.warn(line, details);
      } else if (method != null && method.isReliable()) {
        LOG.info(line, details);
      } else {
        LOG.debug(line, details);
      }
    }

    if (probe != null) {
      probe.onCallDropped(targetId, target, method, player, cause);
    }
  }

  public void callSent(Part target, RpcMethod method, @Nullable Player player, int bytes) {
    callsSent++;
    if (probe != null) {
      probe.onCallSent(target, method, player, bytes);
    }
  }

  public void callReceived(Part target, RpcMethod method, @Nullable Player player, int bytes) {
    callsReceived++;
    if (probe != null) {
      probe.onCallReceived(target, method, player, bytes);
    }
  }

  public void callFinished() {
    if (probe != null) {
      probe.onCallFinished();
    }
  }

  public void phase(TickPhase phase) {
    if (probe != null) {
      probe.onPhase(phase);
    }
  }

  public void disconnected(SocketAddress peer, @Nullable Player player, DisconnectReason reason) {
    if (probe != null) {
      probe.onDisconnect(peer, player, reason);
    }
  }

  public void closed() {
    if (probe != null) {
      probe.onClose();
      scene.errors().reportPostponed();
    }
  }

  public long callsSent() {
    return callsSent;
  }

  public long callsReceived() {
    return callsReceived;
  }

  public Map<DropCause, Long> drops() {
    Map<DropCause, Long> counts = new EnumMap<>(DropCause.class);
    drops.forEach((cause, forCause) -> counts.put(cause, forCause.count));
    return counts;
  }
}
