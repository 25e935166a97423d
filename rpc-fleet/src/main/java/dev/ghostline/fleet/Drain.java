package dev.ghostline.fleet;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Admission;
import dev.ghostline.NetServer;
import dev.ghostline.sessions.Sessions;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets the players of a server finish before its process ends. Any thread. */
public final class Drain {
  private static final Logger LOG = LoggerFactory.getLogger(Drain.class);
  private static final long CHECK_MILLIS = 50;
  private static final Duration CLEAN_UP = Duration.ofSeconds(10);

  private final AtomicBoolean checkIsDue = new AtomicBoolean(true);
  private final NetServer server;
  private final Sessions sessions;
  private final Duration grace;
  private volatile @Nullable Thread gameThread;

  private Drain(NetServer server, Sessions sessions, Duration grace) {
    this.server = requireNonNull(server);
    this.sessions = requireNonNull(sessions);
    this.grace = grace;
  }

  /**
   * On SIGTERM, destroys the session, turns newcomers away, and closes the server when its last
   * player has left or the grace is over. The process then waits up to 10 s for the game thread to
   * end, so that it can close the rest.
   *
   * <p>This is a shutdown hook, so close the server before any {@code System.exit}. Any thread.
   */
  public static void onTermination(NetServer server, Sessions sessions, Duration grace) {
    if (grace.isNegative()) {
      throw new IllegalArgumentException("The grace cannot be negative, but is " + grace);
    }
    Runtime.getRuntime()
        .addShutdownHook(new Thread(new Drain(server, sessions, grace)::run, "ghostline-drain"));
  }

  private void run() {
    long graceEnds = System.nanoTime() + grace.toNanos();
    try {
      server.execute(
          () -> server.checkAdmission(admitted -> Admission.refuse("the server is shutting down")));
      LOG.info("Draining: players have {} s to finish", grace.toSeconds());
      while (!server.isClosed() && System.nanoTime() - graceEnds < CLEAN_UP.toNanos()) {
        // Each time, since the game may have been creating one.
        if (sessions.hosted() != null) {
          var unused = sessions.destroy();
        }
        if (checkIsDue.getAndSet(false)) {
          post(() -> check(graceEnds));
        }
        Thread.sleep(CHECK_MILLIS);
      }
      Thread closing = gameThread;
      if (closing != null && server.isClosed()) {
        closing.join(CLEAN_UP.toMillis());
      }
    } catch (RejectedExecutionException serverWasClosed) {
      // An ordinary exit.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void post(Runnable task) {
    try {
      server.execute(task);
    } catch (RejectedExecutionException serverHasClosed) {
      // Which is what the loop waits for.
    }
  }

  private void check(long graceEnds) {
    gameThread = Thread.currentThread();
    if (!server.isClosed() && (server.players().isEmpty() || System.nanoTime() - graceEnds >= 0)) {
      server.close();
    }
    checkIsDue.set(true);
  }
}
