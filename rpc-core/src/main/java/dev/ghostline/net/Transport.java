package dev.ghostline.net;

import java.net.SocketAddress;
import java.util.List;

/**
 * Moves datagrams and tells the time. It may lose, repeat and reorder them. A server or client owns
 * the transport that it is given, and closes it. Each method says which thread calls it.
 */
public interface Transport extends AutoCloseable {
  /** The largest datagram that a transport must carry. It drops larger ones whole. */
  int MAX_DATAGRAM = 1472;

  /** Takes the datagrams that have arrived. */
  @FunctionalInterface
  interface Receiver {
    /**
     * Takes one datagram.
     *
     * @param data holds it from index 0, only until this method returns
     * @param sender the object to reply to. An equal copy may not know which of this host's
     *     addresses the reply has to come from.
     * @param arrivalNanos when it arrived, on the clock of {@link Transport#nanoTime()}
     */
    void onDatagram(byte[] data, int length, SocketAddress sender, long arrivalNanos);
  }

  /**
   * Called once, by the endpoint that takes this transport. From then on the transport runs {@code
   * heartbeat} about ten times a second, whether or not the game thread is ticking.
   *
   * @throws IllegalStateException if another endpoint has it already
   */
  void start(Runnable heartbeat);

  /** The address that this transport is bound to. Any thread. */
  SocketAddress localAddress();

  /** A monotonic clock with an arbitrary origin. Any thread. */
  long nanoTime();

  /**
   * Turns an address into one that {@link #send} accepts, which may block to look up a name.
   *
   * @throws java.io.UncheckedIOException if the name does not resolve
   */
  default SocketAddress resolve(SocketAddress address) {
    return address;
  }

  /**
   * The same for a name that may have several addresses: at least one, in the order in which a
   * client tries them.
   */
  default List<SocketAddress> resolveAll(SocketAddress address) {
    return List.of(resolve(address));
  }

  /**
   * Hands over the datagrams that are waiting, and returns even if more keep arriving. Game thread.
   * The receiver may send, and may close this transport.
   *
   * @throws java.io.UncheckedIOException if the transport can no longer receive, for good. It has
   *     closed itself then, and the message says why.
   */
  void poll(Receiver receiver);

  /**
   * Sends a copy of the first {@code length} bytes, at the latest on {@link #flush()}. It never
   * blocks or throws: a failure is a lost datagram. Any thread.
   */
  void send(byte[] data, int length, SocketAddress recipient);

  /** Starts whatever {@link #send} has held back on its way. Any thread. */
  void flush();

  /**
   * Runs a task that sends, on another thread if this transport has one for that. By default it
   * runs at once on the caller's, which keeps a simulation deterministic. A transport that wraps
   * another should pass the task on. One that has closed may drop it. Game thread.
   */
  default void offload(Runnable task) {
    task.run();
  }

  /** Lets about this much time pass between ticks; it may return early. Game thread. */
  void idle(long nanos);

  /** Sends what is held back and releases everything. Closing again does nothing. Any thread. */
  @Override
  void close();
}
