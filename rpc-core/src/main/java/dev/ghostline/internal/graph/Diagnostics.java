package dev.ghostline.internal.graph;

import dev.ghostline.internal.bits.Listeners;
import dev.ghostline.internal.bits.PeerText;
import dev.ghostline.internal.bits.TokenBucket;
import dev.ghostline.internal.platform.Log;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.TickPhase;
import dev.ghostline.spi.RpcMethod;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Where errors, drops and counts go. Nothing that a peer can cause is logged without a limit. */
public final class Diagnostics {
  private static final Log LOG = Log.CORE;

  private static final int MOST_POSTPONED = 1024;

  private final Queue<Throwable> postponed = new ArrayDeque<>();
  private final LongSupplier clock;
  private final Listeners<Consumer<Throwable>> errorListeners = new Listeners<>();
  private final TokenBucket errorLines = new TokenBucket(1, 20, 0);
  private final TokenBucket infoLines = new TokenBucket(2, 50, 0);
  private final Map<DropCause, Drops> drops = new EnumMap<>(DropCause.class);
  private @Nullable Probe probe;
  private @Nullable OutOfMemoryError outOfMemory;
  private long suppressed;
  private long callsSent;
  private long callsReceived;

  private static final class Drops {
    final Set<@Nullable RpcMethod> warnedOf = new HashSet<>();
    final Set<@Nullable RpcMethod> noted = new HashSet<>();
    long count;
  }

  public Diagnostics(LongSupplier clock) {
    this.clock = clock;
  }

  /** Null while nobody observes. */
  public @Nullable Probe probe() {
    return probe;
  }

  public void setProbe(@Nullable Probe probe) {
    this.probe = probe;
  }

  public Listeners<Consumer<Throwable>> errorListeners() {
    return errorListeners;
  }

  /** Takes what the game's code threw, so that the work behind it can go on. */
  public void report(Throwable error) {
    if (error instanceof OutOfMemoryError fatal) {
      outOfMemory = fatal;
    } else if (errorListeners.isEmpty()) {
      logError(error);
    } else {
      errorListeners.fire(listener -> listener.accept(error), this::logError);
    }
  }

  /** The same, from the middle of work that an error listener must not disturb. */
  public void reportLater(Throwable error) {
    if (error instanceof OutOfMemoryError fatal) {
      outOfMemory = fatal;
    } else if (postponed.size() < MOST_POSTPONED) {
      postponed.add(error);
    } else {
      logError(error);
    }
  }

  public void reportPostponed() {
    for (int left = postponed.size(); left > 0; left--) {
      report(postponed.remove());
    }
  }

  /**
   * Throws the {@link OutOfMemoryError} that was reported since the last call, if any. It is held
   * until the work is done, so that a game which catches it and ticks on finds nothing half done.
   */
  public void rethrowOutOfMemory() {
    OutOfMemoryError error = outOfMemory;
    outOfMemory = null;
    if (error != null) {
      throw error;
    }
  }

  private void logError(Throwable error) {
    if (mayLog(errorLines)) {
      LOG.error("A hook threw; register onError to handle this", PeerText.escape(error));
    }
  }

  /** Logs a line in which any text of a peer is already escaped. */
  public void info(String format, Object first, Object second) {
    if (LOG.isInfoEnabled() && mayLog(infoLines)) {
      LOG.info(format, first, second);
    }
  }

  private boolean mayLog(TokenBucket lines) {
    if (!lines.take(1, clock.getAsLong())) {
      suppressed++;
      return false;
    }
    if (suppressed > 0) {
      LOG.warn("{} log lines were left out", suppressed);
      suppressed = 0;
    }
    return true;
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
        cause == DropCause.UNDELIVERED);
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
          case OUT_OF_ORDER, NO_ACTOR, NOT_OWNER, UNDELIVERED -> true;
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
      reportPostponed();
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
