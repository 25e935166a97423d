package dev.ghostline.fleet;

import static java.util.Objects.requireNonNull;

import dev.ghostline.sessions.internal.Workers;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs each HTTP request at once, on a thread of its own and for a limited time. The JDK's server
 * blocks that thread for as long as a client dawdles; an interrupt closes the connection.
 *
 * <p>Nothing queues, or slow clients would keep everyone else waiting. When there is no room, the
 * request that has waited longest for its client makes way.
 */
final class RequestThreads implements Executor {
  private static final int MOST_REQUESTS = 512;

  /** Those that were cut off need a moment to end. */
  private static final int MOST_THREADS = 2 * MOST_REQUESTS;

  private static final long IDLE_SECONDS = 10;

  private final ExecutorService pool =
      new ThreadPoolExecutor(
          0,
          MOST_THREADS,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Workers.daemons("lobby"));
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, Workers.daemons("lobby-timer"));
  private final Set<Request> underWay = new HashSet<>();
  private final Set<Request> waitingForClient = new LinkedHashSet<>();
  private final Duration limit;

  @SuppressWarnings("ThreadLocalUsage") // The threads are this instance's own.
  private final ThreadLocal<Request> current = new ThreadLocal<>();

  private static final class Request {
    @Nullable Thread thread;
  }

  RequestThreads(Duration limit) {
    this.limit = limit;
    timer.setRemoveOnCancelPolicy(true);
  }

  /** The JDK's server closes a connection whose request is rejected. */
  @Override
  public void execute(Runnable exchange) {
    Request request = admit();
    try {
      Future<?> alarm =
          timer.schedule(() -> cutOff(request), limit.toNanos(), TimeUnit.NANOSECONDS);
      pool.execute(() -> run(request, alarm, exchange));
    } catch (RejectedExecutionException e) {
      forget(request);
      throw e;
    }
  }

  /** Does the part of this thread's request that no client can slow, and so need not make way. */
  <T> T serve(Supplier<T> work) {
    Request request = requireNonNull(current.get());
    synchronized (this) {
      waitingForClient.remove(request);
    }
    try {
      return work.get();
    } finally {
      synchronized (this) {
        if (underWay.contains(request)) {
          waitingForClient.add(request);
        }
      }
    }
  }

  private synchronized Request admit() {
    if (underWay.size() == MOST_REQUESTS) {
      if (waitingForClient.isEmpty()) {
        throw new RejectedExecutionException(MOST_REQUESTS + " requests are being served");
      }
      cutOff(waitingForClient.iterator().next());
    }
    Request request = new Request();
    underWay.add(request);
    waitingForClient.add(request);
    return request;
  }

  private void run(Request request, Future<?> alarm, Runnable exchange) {
    begin(request);
    current.set(request);
    try {
      exchange.run();
    } finally {
      forget(request);
      alarm.cancel(false);
    }
  }

  /** One that is cut off already still runs, since only that closes its connection. */
  private synchronized void begin(Request request) {
    request.thread = Thread.currentThread();
    if (!underWay.contains(request)) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void cutOff(Request request) {
    if (underWay.contains(request) && request.thread != null) {
      request.thread.interrupt();
    }
    forget(request);
  }

  private synchronized void forget(Request request) {
    underWay.remove(request);
    waitingForClient.remove(request);
  }

  void close() {
    pool.shutdownNow();
    timer.shutdownNow();
  }
}
