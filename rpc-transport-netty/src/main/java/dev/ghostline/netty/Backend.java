package dev.ghostline.netty;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.socket.DatagramChannel;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One of Netty's ways to reach the operating system. */
interface Backend {
  /**
   * A socket that is not yet bound.
   *
   * @param sender a way around the channel's event loop
   * @param reader the same for receiving
   * @param descriptor closes the socket without the event loop, for when that has died
   * @param lingers whether the descriptor is still held, though the channel is closed
   */
  record RawSocket(
      DatagramChannel channel,
      Sender sender,
      Reader reader,
      Closeable descriptor,
      BooleanSupplier lingers) {}

  /** Sends from any thread without blocking, and loses the datagram if the socket is full. */
  @FunctionalInterface
  interface Sender {
    /** The buffer is direct. The caller sees to it that the channel does not close meanwhile. */
    void send(ByteBuffer datagram, InetSocketAddress recipient) throws IOException;
  }

  /** Receives on any thread without blocking. */
  @FunctionalInterface
  interface Reader {
    /**
     * Fills an empty, direct buffer and returns the sender, or null if nothing waits. The caller
     * sees to it that the channel does not close meanwhile.
     */
    @Nullable SocketAddress receive(ByteBuffer datagram) throws IOException;
  }

  /** epoll if it is there and opens, and otherwise NIO. */
  static Backend best() {
    NettyVersion.check();
    try {
      if (EpollBackend.opens()) {
        return new EpollBackend();
      }
    } catch (LinkageError | RuntimeException e) {
      LoggerFactory.getLogger(Backend.class).debug("Using NIO, not epoll: {}", e.toString());
    }
    return new NioBackend();
  }

  IoHandlerFactory handlerFactory();

  /** The socket is dual-stack wherever the host has IPv6. */
  RawSocket open() throws IOException;
}
