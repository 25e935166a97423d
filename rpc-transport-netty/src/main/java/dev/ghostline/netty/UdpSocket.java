package dev.ghostline.netty;

import dev.ghostline.net.Transport;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.socket.DatagramChannel;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;

/** A bound, unconnected socket that receives on an event loop and sends from any thread. */
final class UdpSocket {
  // Netty truncates silently, so only room above the limit shows that a datagram was too long.
  static final int READ_BYTES = 2_048;
  static final int READS_PER_PASS = 128;
  private static final int MIN_SOCKET_BUFFER = 64 * 1024;

  private final Backend.RawSocket raw;
  private final InetSocketAddress localAddress;
  private final RepeatedFailure failures = new RepeatedFailure("A datagram could not be sent");

  // Keeps a send from reaching a descriptor that was closed, and perhaps reused for another file.
  private final Object sendLock = new Object();
  private final ByteBuffer outgoing = ByteBuffer.allocateDirect(Transport.MAX_DATAGRAM);
  private final BusyPoller busyPoller;
  private boolean closed;

  private UdpSocket(Backend.RawSocket raw) {
    this.raw = raw;
    this.localAddress = raw.channel().localAddress();
    this.busyPoller = new BusyPoller(raw);
  }

  /** Leaves no socket open if it fails. */
  static UdpSocket bind(
      IoThread thread, InetSocketAddress address, int bufferBytes, ReceiveQueue queue) {
    Backend.RawSocket raw;
    try {
      raw = thread.backend.open();
    } catch (IOException | ChannelException e) {
      throw cannotBind(address, e);
    }
    DatagramChannel channel = raw.channel();
    enlarge(channel, ChannelOption.SO_RCVBUF, bufferBytes);
    enlarge(channel, ChannelOption.SO_SNDBUF, bufferBytes);
    channel
        .config()
        .setRecvByteBufAllocator(
            new FixedRecvByteBufAllocator(READ_BYTES).maxMessagesPerRead(READS_PER_PASS));
    channel.pipeline().addLast(new ReceiveHandler(queue));

    // Netty closes a channel that it fails to register.
    ChannelFuture registered = thread.loop.register(channel).awaitUninterruptibly();
    if (!registered.isSuccess()) {
      throw cannotBind(address, registered.cause());
    }
    ChannelFuture bound = channel.bind(address).awaitUninterruptibly();
    if (!bound.isSuccess()) {
      release(raw);
      throw cannotBind(address, bound.cause());
    }
    return new UdpSocket(raw);
  }

  static UncheckedIOException cannotBind(InetSocketAddress address, Throwable cause) {
    return new UncheckedIOException(
        "Cannot bind UDP " + NetUtil.toSocketAddressString(address) + ": " + cause.getMessage(),
        cause instanceof IOException io ? io : new IOException(cause));
  }

  InetSocketAddress localAddress() {
    return localAddress;
  }

  BusyPoller busyPoller() {
    return busyPoller;
  }

  void send(byte[] data, int length, SocketAddress recipient) {
    try {
      if (length > Transport.MAX_DATAGRAM) {
        throw new IOException(
            "It has " + length + " bytes; the limit is " + Transport.MAX_DATAGRAM);
      }
      if (!(recipient instanceof InetSocketAddress address) || address.isUnresolved()) {
        throw new IOException("Its recipient is not a resolved IP address");
      }
      synchronized (sendLock) {
        if (!closed) {
          raw.sender().send(outgoing.clear().put(data, 0, length).flip(), address);
        }
      }
    } catch (IOException | RuntimeException e) {
      failures.log(recipient, e);
    }
  }

  /**
   * Waits until the port is free, unless called on the event loop. False if it was closed before.
   */
  boolean close() {
    synchronized (sendLock) {
      if (closed) {
        return false;
      }
      closed = true;
    }
    busyPoller.close();
    release(raw);
    return true;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure to close leaves nothing more to do.
  private static void release(Backend.RawSocket raw) {
    DatagramChannel channel = raw.channel();
    EventLoop loop = channel.eventLoop();
    if (loop.inEventLoop()) {
      channel.close();
      return;
    }
    channel.close().awaitUninterruptibly();
    try {
      Callable<Boolean> lingers = raw.lingers()::getAsBoolean;
      while (Boolean.TRUE.equals(loop.submit(lingers).awaitUninterruptibly().getNow())) {
        // Each question wakes the loop, which soon makes the pass that lets go.
      }
    } catch (RejectedExecutionException stopping) {
      // The selector is being closed, which frees the descriptor too.
    }
  }

  // Linux caps the size silently (net.core.rmem_max and wmem_max); the BSDs refuse it.
  private static void enlarge(DatagramChannel channel, ChannelOption<Integer> buffer, int bytes) {
    try {
      channel.config().setOption(buffer, bytes);
    } catch (ChannelException tooLarge) {
      if (bytes > MIN_SOCKET_BUFFER) {
        enlarge(channel, buffer, bytes / 2);
      }
    }
  }
}
