package dev.ghostline.internal.graph;

import dev.ghostline.internal.bits.Listeners;
import dev.ghostline.internal.bits.PeerText;
import dev.ghostline.internal.bits.TokenBucket;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.NetObserver;
import dev.ghostline.spi.RpcMethod;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where errors, drops and counts go. Nothing that a peer can cause is logged without a limit. */
public final class Diagnostics {
  private static final Logger LOG = LoggerFactory.getLogger("dev.ghostline");

  private static final int MOST_POSTPONED = 1024;

  private final Queue<Throwable> postponed = new ArrayDeque<>();
  private final LongSupplier clock;
  private final @Nullable NetObserver observer;
  private final Listeners<Consumer<Throwable>> errorListeners = new Listeners<>();
  private final TokenBucket errorLines = new TokenBucket(1, 20, 0);
  private final TokenBucket infoLines = new TokenBucket(2, 50, 0);
  private final Map<DropCause, Drops> drops = new EnumMap<>(DropCause.class);
  private long suppressed;
  private long callsSent;
  private long callsReceived;

  private static final class Drops {
    final Set<@Nullable RpcMethod> logged = new HashSet<>();
    long count;
  }

  public Diagnostics(LongSupplier clock, @Nullable NetObserver observer) {
    this.clock = clock;
    this.observer = observer;
  }

  public Listeners<Consumer<Throwable>> errorListeners() {
    return errorListeners;
  }

  /** Takes what the game's code threw, so that the work behind it can go on. */
  public void report(Throwable error) {
    if (error instanceof OutOfMemoryError fatal) {
      throw fatal;
    }
    if (errorListeners.isEmpty()) {
      logError(error);
    } else {
      errorListeners.fire(listener -> listener.accept(error), this::logError);
    }
  }

  /** The same, from the middle of work that an error listener must not disturb. */
  public void reportLater(Throwable error) {
    if (error instanceof OutOfMemoryError fatal) {
      throw fatal;
    }
    if (postponed.size() < MOST_POSTPONED) {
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
  public void drop(@Nullable RpcMethod method, DropCause cause) {
    Drops forCause = drops.computeIfAbsent(cause, unused -> new Drops());
    forCause.count++;
    if (forCause.logged.add(method)) {
      LOG.warn(
          "Dropped a call{}: {}. Further drops like it are only counted, as {}.",
          method == null ? "" : " of " + method,
          cause.explanation(),
          cause);
    }
    if (observer != null) {
      observer.onCallDropped(method == null ? "?" : method.toString(), cause);
    }
  }

  public void callSent(RpcMethod method, int bytes) {
    callsSent++;
    if (observer != null) {
      observer.onCallSent(method.toString(), bytes);
    }
  }

  public void callReceived(RpcMethod method, int bytes) {
    callsReceived++;
    if (observer != null) {
      observer.onCallReceived(method.toString(), bytes);
    }
  }

  public long callsSent() {
    return callsSent;
  }

  public long callsReceived() {
    return callsReceived;
  }

  public Map<DropCause, Long> drops() {
    return drops.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().count));
  }
}
