package dev.ghostline.internal.world;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Log;
import dev.ghostline.internal.util.Listeners;
import dev.ghostline.internal.util.TokenBucket;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Where the game's errors go. Nothing that a peer can cause is logged without a limit. */
public final class Errors {
  private static final Log LOG = Log.CORE;
  private static final int MOST_POSTPONED = 1024;

  private final Queue<Throwable> postponed = new ArrayDeque<>();
  private final LongSupplier clock;
  private final Listeners<Consumer<Throwable>> errorListeners = new Listeners<>();
  private final TokenBucket errorLines = new TokenBucket(1, 20, 0);
  private final TokenBucket infoLines = new TokenBucket(2, 50, 0);
  private @Nullable OutOfMemoryError outOfMemory;
  private long suppressed;

  public Errors(LongSupplier clock) {
    this.clock = clock;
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
}
