package dev.ghostline.inspector;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.net.Registration;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches one server or client, and counts its traffic by name and by player. While one is
 * attached, a flight recording also gets events for slow ticks and handlers. It counts on the game
 * thread; each method says which threads may call it.
 *
 * <pre>{@code
 * Inspector.attach(server).serve(7780);   // http://127.0.0.1:7780/
 * }</pre>
 */
public final class Inspector implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Inspector.class);

  /** Tells this inspector's answers from those of another that served the same address. */
  final String run = UUID.randomUUID().toString();

  final NetEndpoint endpoint;
  final Recorder recorder;

  /** They run on the game thread, after a snapshot that may have new names. */
  final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  private final List<PageServer> pages = new ArrayList<>();
  private final List<Registration> registrations = new ArrayList<>();
  private volatile @Nullable Timeline timeline;
  private volatile boolean closed;
  private long vocabulary;

  private Inspector(NetEndpoint endpoint, Function<PlayerController, @Nullable String> naming) {
    this.endpoint = endpoint;
    recorder = new Recorder(endpoint, naming, this::publish);
    registrations.add(endpoint.observe(recorder));
    if (endpoint instanceof NetServer server) {
      registrations.add(server.onJoin(recorder::onJoin));
    }
    recorder.publish();
  }

  /** Starts to watch a server or client. Its game thread, or any thread before its first tick. */
  public static Inspector attach(NetEndpoint endpoint) {
    return new Inspector(requireNonNull(endpoint), PlayerController::identity);
  }

  /**
   * Starts to watch a server, with the game's names for its players in place of their identities.
   * Its game thread, or any thread before its first tick.
   *
   * @param naming runs on the game thread and may only read; if it returns null or throws, the
   *     controller's class stands in
   */
  public static Inspector attach(
      NetServer server, Function<PlayerController, @Nullable String> naming) {
    return new Inspector(requireNonNull(server), requireNonNull(naming));
  }

  private void publish(Reading reading) {
    Timeline past = timeline;
    // A client's time jumps from 0 to the server's when it connects.
    boolean continues = past != null && (endpoint instanceof NetServer || past.newest().time > 0);
    timeline = continues ? requireNonNull(past).then(reading) : Timeline.of(reading);
    if (recorder.vocabulary() != vocabulary) {
      vocabulary = recorder.vocabulary();
      listeners.forEach(Runnable::run);
    }
  }

  /** Whether its figures will never change again. */
  boolean hasEnded() {
    return closed || endpoint.isClosed();
  }

  Timeline timeline() {
    return requireNonNull(timeline);
  }

  /**
   * The latest snapshot. One is taken at the end of a tick each second, and when the endpoint
   * closes. Any thread.
   */
  public Snapshot snapshot() {
    return timeline().newest().snapshot();
  }

  /**
   * One player's traffic by name, up to this moment. Game thread.
   *
   * @throws IllegalArgumentException unless this server has that player now
   */
  public Breakdown trafficOf(PlayerController player) {
    if (!(endpoint instanceof NetServer server && server.players().contains(player))) {
      throw new IllegalArgumentException(
          Names.plain(player) + " is not a player of the server that this inspector watches");
    }
    return recorder.trafficOf(player);
  }

  /**
   * Serves the page on loopback, and returns and logs its address. Port 0 takes a free one. Any
   * thread.
   *
   * @throws UncheckedIOException if the port is in use
   * @throws IllegalStateException if this has closed
   */
  public URI serve(int port) {
    return serve(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
  }

  /**
   * Serves the page, and returns and logs its address. Off loopback that has a random path, which
   * is the page's only protection: it speaks plain HTTP. Any thread.
   *
   * @param hostNames names by which a browser may ask for it, beside {@code localhost} and the IP
   *     address that it reaches
   * @throws UncheckedIOException if the address does not resolve or is in use
   * @throws IllegalArgumentException if a name has a scheme, a port or a path
   * @throws IllegalStateException if this has closed
   */
  public synchronized URI serve(InetSocketAddress address, String... hostNames) {
    if (closed) {
      throw new IllegalStateException("This inspector is closed");
    }
    PageServer page = PageServer.start(this, address, List.of(hostNames));
    pages.add(page);
    LOG.info("The inspector is at {}", page.uri());
    return page.uri();
  }

  /**
   * Stops the page and the counting. Until then the page outlives its server or client, to show how
   * that ended, but it never keeps the JVM alive. Closing again does nothing. Any thread.
   */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    pages.forEach(PageServer::close);
    try {
      endpoint.execute(() -> registrations.forEach(Registration::remove));
    } catch (RejectedExecutionException e) {
      LOG.debug("The endpoint has closed, so there is nothing to detach from");
    }
  }
}
