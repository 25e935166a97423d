package dev.ghostline.inspector;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The socket and threads of one page. They are all daemons. */
final class PageServer implements AutoCloseable {
  private static final int THREADS = 8;

  /** The JDK's server reads a request on a worker, and would wait for a silent peer for ever. */
  private static final long REQUEST_SECONDS = 5;

  private final HttpServer server;
  private final URI uri;
  private final ExecutorService workers = Executors.newFixedThreadPool(THREADS, PageServer::daemon);
  private final ScheduledThreadPoolExecutor deadlines =
      new ScheduledThreadPoolExecutor(1, PageServer::daemon);

  private PageServer(HttpServer server, Inspector inspector, Gate gate) {
    this.server = server;
    InetSocketAddress bound = server.getAddress();
    InetAddress host =
        bound.getAddress().isAnyLocalAddress()
            ? InetAddress.getLoopbackAddress()
            : bound.getAddress();
    try {
      uri = new URI("http", null, host.getHostAddress(), bound.getPort(), gate.root, null, null);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
    deadlines.setRemoveOnCancelPolicy(true);
    // A worker may take up a request just as this closes.
    deadlines.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    server.setExecutor(request -> workers.execute(() -> runWithDeadline(request)));
    server.createContext("/", new PageHandler(inspector, gate));
    startAsDaemon();
  }

  static PageServer start(Inspector inspector, InetSocketAddress address, List<String> hostNames) {
    try {
      if (address.isUnresolved()) {
        throw new IOException("the name does not resolve");
      }
      Gate gate = new Gate(address.getAddress(), hostNames);
      HttpServer server = HttpServer.create();
      try {
        server.bind(address, 0);
        return new PageServer(server, inspector, gate);
      } catch (IOException | RuntimeException e) {
        server.stop(0);
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "The inspector cannot listen on " + Names.ofAddress(address) + ": " + e.getMessage(), e);
    }
  }

  /** The server's own thread is a daemon only if the thread that starts it is. */
  private void startAsDaemon() {
    CompletableFuture.runAsync(server::start, workers).join();
  }

  private void runWithDeadline(Runnable request) {
    FutureTask<Boolean> task = new FutureTask<>(request, true);
    Future<?> deadline =
        deadlines.schedule(() -> task.cancel(true), REQUEST_SECONDS, TimeUnit.SECONDS);
    task.run();
    deadline.cancel(false);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "ghostline-inspector");
    thread.setDaemon(true);
    return thread;
  }

  URI uri() {
    return uri;
  }

  @Override
  public void close() {
    server.stop(0);
    workers.shutdownNow();
    deadlines.shutdownNow();
  }
}
