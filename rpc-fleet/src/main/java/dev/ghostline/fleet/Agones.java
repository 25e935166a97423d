package dev.ghostline.fleet;

import dev.ghostline.NetServer;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.internal.Workers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells an Agones sidecar how a server is doing: ready at its first tick, healthy while it ticks,
 * and finished when it closes.
 *
 * <p>Any thread. Calls are retried for two minutes, since the sidecar may start late. Their futures
 * complete on a thread of this class, and fail with a {@code SessionException}.
 */
public final class Agones implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Agones.class);
  private static final String PORT_VARIABLE = "AGONES_SDK_HTTP_PORT";
  private static final Duration HEALTH_PERIOD = Duration.ofSeconds(1);
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final long CLOSE_SECONDS = 3;
  private static final String ALLOCATE = "/allocate";
  private static final String SHUTDOWN = "/shutdown";

  /** One thread, so that the states arrive in their order. */
  private final Workers states = new Workers("agones-client", 1);

  private final Workers questions = new Workers("agones-reader", 1);
  private final ScheduledExecutorService health =
      new ScheduledThreadPoolExecutor(1, Workers.daemons("agones-health"));
  private final Map<String, CompletableFuture<Void>> announced = new HashMap<>();
  private final AtomicBoolean probeHasRun = new AtomicBoolean();
  private final NetServer server;
  private final Sidecar sidecar;

  Agones(NetServer server, Sidecar sidecar, Duration healthPeriod) {
    this.server = server;
    this.sidecar = sidecar;
    probe();
    Workers.repeat(health, healthPeriod, this::checkHealth);
  }

  /**
   * Begins to report on a server, or returns empty if this process is not under Agones.
   *
   * @throws IllegalArgumentException if {@code AGONES_SDK_HTTP_PORT} is set, but to no port
   */
  public static Optional<Agones> attach(NetServer server) {
    return attach(server, System.getenv(PORT_VARIABLE));
  }

  static Optional<Agones> attach(NetServer server, @Nullable String port) {
    if (port != null && !port.matches("\\d{1,5}")) {
      throw new IllegalArgumentException(PORT_VARIABLE + " is \"" + port + "\", which is no port");
    }
    return Optional.ofNullable(port).map(text -> attach(server, Integer.parseInt(text)));
  }

  /** Begins to report on a server to the sidecar on this port of localhost. */
  public static Agones attach(NetServer server, int port) {
    if (port < 1 || port > 0xFFFF) {
      throw new IllegalArgumentException("The Agones sidecar cannot be on port " + port);
    }
    return new Agones(server, new Sidecar(port, PATIENCE), HEALTH_PERIOD);
  }

  /**
   * Where players reach the port that has this name in the Fleet, which is not where it is bound.
   * Agones' local SDK server names its port {@code default}.
   */
  public CompletableFuture<InetSocketAddress> publicAddress(String portName) {
    return questions.submit(
        () ->
            sidecar.retrying(
                () -> GameServerStatus.addressOf(sidecar.get("/gameserver"), portName)));
  }

  /** Marks the server as in use, so that the Fleet does not scale it away. Again does nothing. */
  public synchronized CompletableFuture<Void> allocate() {
    announceReady();
    return announce(ALLOCATE);
  }

  /** Never after the allocation, which it would undo. */
  private synchronized void announceReady() {
    if (!announced.containsKey(ALLOCATE)) {
      var unused = announce("/ready");
    }
  }

  /** A task that only a game thread which ticks will run. One is under way at a time. */
  private void probe() {
    try {
      server.execute(
          () -> {
            if (!server.isClosed()) {
              probeHasRun.set(true);
              announceReady();
            }
          });
    } catch (RejectedExecutionException serverIsClosed) {
      // The next check finds that.
    }
  }

  private void checkHealth() {
    if (server.isClosed()) {
      var unused = announce(SHUTDOWN);
    } else if (probeHasRun.getAndSet(false)) {
      probe();
      try {
        sidecar.post("/health");
      } catch (IOException e) {
        // Never retried: by then it might be a lie.
        LOG.debug("The Agones sidecar missed a health report", e);
      }
    }
  }

  /** Sends a state once, or again if that failed. None follows the shutdown. */
  private synchronized CompletableFuture<Void> announce(String path) {
    CompletableFuture<Void> call = announced.get(path);
    if (call == null || call.isCompletedExceptionally()) {
      if (!path.equals(SHUTDOWN) && announced.containsKey(SHUTDOWN)) {
        return CompletableFuture.failedFuture(
            new SessionException(SessionException.Kind.CLOSED, "The server has shut down"));
      }
      call =
          states
              .submit(() -> sidecar.retrying(() -> sidecar.post(path)))
              .whenComplete(
                  (body, error) -> {
                    if (error != null) {
                      LOG.warn("Agones did not hear {}: {}", path, error.getMessage());
                    }
                  })
              .thenAccept(body -> {});
      announced.put(path, call);
    }
    return call.copy();
  }

  /**
   * Tells Agones that the server may be deleted, if it has not heard, and waits up to 3 s for that.
   */
  @Override
  public void close() {
    if (health.isShutdown()) {
      return;
    }
    health.shutdownNow();
    try {
      announce(SHUTDOWN).get(CLOSE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      LOG.debug("The shutdown was not confirmed", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      states.close();
      questions.close();
    }
  }
}
