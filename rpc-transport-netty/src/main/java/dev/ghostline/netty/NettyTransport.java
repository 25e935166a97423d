package dev.ghostline.netty;

import dev.ghostline.net.Transport;
import io.netty.channel.ChannelException;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A UDP socket. Its own daemon thread receives datagrams and runs the heartbeat; for many in one
 * process, a {@link NettyTransportGroup} shares that thread. The threading rules are those of
 * {@link Transport}.
 *
 * <p>From a thousand datagrams a second, the socket is read every 4 ms and in each {@link #poll},
 * in place of a wake-up for each datagram. None is delivered later for that, but its arrival time
 * may be that much late. A game that calls {@link #awaitDatagram} is still woken for each.
 *
 * <p>It uses epoll if {@code netty-transport-native-epoll} is on the class path and works, and
 * otherwise NIO. Datagrams that wait for a poll take up to 4 MiB after {@code bind} and 1 MiB after
 * {@code open}, and further ones are dropped. The socket asks the system for buffers of the same
 * size, which Linux caps at {@code net.core.rmem_max} and {@code net.core.wmem_max}.
 *
 * <p>An {@link Error} on its thread, such as a lack of memory, costs datagrams. If that breaks the
 * socket, the next poll binds the port again. If that fails, if the thread has died, or if
 * receiving has only failed for two seconds, {@link #poll} closes the transport and throws.
 *
 * <p>It needs Netty 4.2. With an older one, making a transport throws {@link
 * IllegalStateException}.
 */
public final class NettyTransport implements Transport {
  static final int SERVER_BUFFER = 4 << 20;
  static final int CLIENT_BUFFER = 1 << 20;

  private static final long HEARTBEAT_MILLIS = 100;

  private static final Logger LOG = LoggerFactory.getLogger(NettyTransport.class);

  private final IoThread thread;
  private final Intake intake;
  private final Function<InetSocketAddress, SocketSet> binder;
  private final Consumer<NettyTransport> afterClose;
  private final SendingThread sendingThread = new SendingThread();
  private volatile SocketSet sockets;

  /** Why it closed itself. The game thread's. */
  private @Nullable Throwable failure;

  private final Object lock = new Object();
  private boolean started;
  private volatile boolean closed;
  private @Nullable Future<?> heartbeats;

  NettyTransport(
      IoThread thread,
      InetSocketAddress address,
      int bufferBytes,
      HostAddresses hostAddresses,
      Consumer<NettyTransport> afterClose) {
    this.thread = thread;
    this.intake = new Intake(bufferBytes);
    this.binder = local -> new SocketSet(thread, local, bufferBytes, intake, hostAddresses);
    this.sockets = binder.apply(NameLookup.first(address, /* preferIpv4= */ false));
    this.afterClose = afterClose;
    thread.queues.add(intake.queue);
  }

  /**
   * A server's socket on this port of every address, IPv4 and IPv6. Port 0 picks a free one.
   *
   * <p>A reply leaves from the address that the client dialled, as a NAT demands, if it is sent to
   * the very address object that {@link #poll} delivered. For that it binds up to 64 of the host's
   * addresses singly, later ones too. Where the system refuses that, it picks the source: there,
   * {@linkplain #bind(InetSocketAddress) bind} the address that clients dial.
   *
   * @throws UncheckedIOException if the port is in use or not allowed
   */
  public static NettyTransport bind(int port) {
    return bind(new InetSocketAddress(port));
  }

  /**
   * A server's socket at this address.
   *
   * @throws UncheckedIOException if it is in use, not allowed, or not an address of this host
   */
  public static NettyTransport bind(InetSocketAddress address) {
    return withOwnThread(Backend.best(), address, SERVER_BUFFER, HostAddresses::ofInterfaces);
  }

  /** A client's socket on a free port, which reaches both IPv4 and IPv6 servers. */
  public static NettyTransport open() {
    return withOwnThread(
        Backend.best(), new InetSocketAddress(0), CLIENT_BUFFER, HostAddresses.NONE);
  }

  static NettyTransport withOwnThread(
      Backend backend, InetSocketAddress address, int bufferBytes, HostAddresses hostAddresses) {
    IoThread thread;
    try {
      thread = new IoThread(backend);
    } catch (ChannelException outOfDescriptors) {
      throw UdpSocket.cannotBind(address, outOfDescriptors);
    }
    try {
      return new NettyTransport(
          thread, address, bufferBytes, hostAddresses, transport -> thread.stop());
    } catch (RuntimeException | Error e) {
      thread.stop();
      throw e;
    }
  }

  @Override
  public void start(Runnable heartbeat) {
    RepeatedFailure failures = new RepeatedFailure("The heartbeat threw");
    Runnable guarded =
        () -> {
          try {
            heartbeat.run();
          } catch (RuntimeException | Error e) {
            failures.log(localAddress(), e);
          }
        };
    synchronized (lock) {
      if (started) {
        throw new IllegalStateException("Another endpoint has this transport already");
      }
      started = true;
      if (!closed && thread.causeOfDeath() == null) {
        // A fixed delay, not a fixed rate, so that no burst follows a pause of the process.
        heartbeats =
            thread.loop.scheduleWithFixedDelay(
                guarded, HEARTBEAT_MILLIS, HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS);
      }
    }
  }

  @Override
  public InetSocketAddress localAddress() {
    return sockets.localAddress();
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  /**
   * {@inheritDoc}
   *
   * <p>The wildcard address becomes loopback, so that a client in the same process can connect to a
   * server's {@link #localAddress()}.
   */
  @Override
  public InetSocketAddress resolve(SocketAddress address) {
    if (!(address instanceof InetSocketAddress inet)) {
      throw new IllegalArgumentException("UDP needs an InetSocketAddress, not " + address);
    }
    InetSocketAddress resolved = NameLookup.first(inet, isOnlyIpv4());
    return resolved.getAddress().isAnyLocalAddress()
        ? new InetSocketAddress(InetAddress.getLoopbackAddress(), resolved.getPort())
        : resolved;
  }

  @Override
  public List<SocketAddress> resolveAll(SocketAddress address) {
    return NameLookup.withAlternatives(resolve(address), isOnlyIpv4());
  }

  private boolean isOnlyIpv4() {
    return localAddress().getAddress() instanceof Inet4Address;
  }

  @Override
  public void poll(Receiver receiver) {
    if (!closed && needsRepair()) {
      repair();
    }
    if (failure != null) {
      throw new UncheckedIOException(
          this + " has closed, because it can no longer receive: " + failure,
          new IOException(failure));
    }
    sockets.poll(receiver);
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    sockets.send(data, length, recipient);
  }

  /** Does nothing, since {@link #send} holds nothing back. */
  @Override
  public void flush() {}

  /** Runs the task on a daemon thread of this transport's own, which the first call starts. */
  @Override
  public void offload(Runnable task) {
    sendingThread.execute(task);
  }

  /**
   * Sleeps through arriving datagrams, since a wake-up for each would cost a busy server dearly.
   */
  @Override
  public void idle(long nanos) {
    LockSupport.parkNanos(this, nanos);
  }

  /**
   * Like {@link #idle}, but returns as soon as there is something to poll, for a loop that answers
   * at once instead of at its next tick. It may return early. Game thread.
   */
  public void awaitDatagram(long nanos) {
    sockets.beforeAwait();
    if (!needsRepair()) {
      intake.queue.await(nanos);
    }
  }

  /**
   * {@inheritDoc}
   *
   * <p>When it returns the port is free, no heartbeat runs, and the threads of its own have ended.
   * So do not call it while holding a lock that the heartbeat takes. Called by a heartbeat, it does
   * not wait.
   */
  @Override
  public void close() {
    synchronized (lock) {
      if (closed) {
        return;
      }
      closed = true;
    }
    try {
      IoThread.cancel(heartbeats);
      sendingThread.stop();
      intake.queue.close();
      thread.queues.remove(intake.queue);
      sockets.close();
    } finally {
      afterClose.accept(this);
    }
  }

  boolean isBatching() {
    return sockets.isBatching();
  }

  @Override
  public String toString() {
    return "NettyTransport[" + NetUtil.toSocketAddressString(localAddress()) + "]";
  }

  private boolean needsRepair() {
    return thread.causeOfDeath() != null || intake.isDeaf() || sockets.hasLostASocket();
  }

  /** Binds the port again if only a socket was lost, and otherwise closes for good. */
  private void repair() {
    Throwable cause = intake.isDeaf() ? intake.lastFailure() : thread.causeOfDeath();
    if (cause == null) {
      try {
        rebind();
        return;
      } catch (RuntimeException | Error e) {
        Throwable death = thread.causeOfDeath();
        cause = death == null ? e : death;
      }
    }
    if (!closed) {
      failure = cause;
      close();
      LOG.error("{} has closed, because it can no longer receive", this, cause);
    }
  }

  private void rebind() {
    sockets.close();
    SocketSet fresh = binder.apply(localAddress());
    sockets = fresh;
    // Asked afterwards instead of locking: binding waits for the loop, whose heartbeat may close.
    if (closed) {
      fresh.close();
    }
  }
}
