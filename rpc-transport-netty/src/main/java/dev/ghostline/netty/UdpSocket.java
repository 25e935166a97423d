package dev.ghostline.netty;

import dev.ghostline.net.Transport;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.socket.DatagramChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.UnaryOperator;

/** A bound, unconnected socket that receives on an event loop and sends from any thread. */
final class UdpSocket {
  // Netty truncates silently, so only room above the limit shows that a datagram was too long.
  static final int READ_BYTES = 2_048;
  private static final int READS_PER_PASS = 128;
  private static final int MIN_SOCKET_BUFFER = 64 * 1024;

  private final IoThread thread;
  private final Backend.RawSocket raw;
  private final InetSocketAddress localAddress;
  private final RepeatedFailure failures = new RepeatedFailure("A datagram could not be sent");

  // Keeps a send from reaching a descriptor that was closed, and perhaps reused for another file.
  private final Object sendLock = new Object();
  private final ByteBuffer outgoing = ByteBuffer.allocateDirect(Transport.MAX_DATAGRAM);
  private final SocketDrain drain;
  private volatile boolean closed;

  private UdpSocket(IoThread thread, Backend.RawSocket raw, SocketDrain drain) {
    this.thread = thread;
    this.raw = raw;
    this.localAddress = raw.channel().localAddress();
    this.drain = drain;
  }

  /**
   * Leaves no socket open if it fails.
   *
   * @param shared whether it joins a socket that {@linkplain #share shares} the port
   * @param senders sees each datagram's sender, and returns the address to deliver it with
   */
  static UdpSocket bind(
      IoThread thread,
      InetSocketAddress address,
      boolean shared,
      int bufferBytes,
      Intake intake,
      UnaryOperator<SocketAddress> senders) {
    Backend.RawSocket raw;
    try {
      raw = thread.backend.open();
    } catch (IOException | ChannelException e) {
      throw cannotBind(address, e);
    }
    try {
      DatagramChannel channel = raw.channel();
      enlarge(channel, ChannelOption.SO_RCVBUF, bufferBytes);
      enlarge(channel, ChannelOption.SO_SNDBUF, bufferBytes);
      channel
          .config()
          .setReuseAddress(shared)
          .setRecvByteBufAllocator(
              new FixedRecvByteBufAllocator(READ_BYTES).maxMessagesPerRead(READS_PER_PASS));
      SocketDrain drain = new SocketDrain(raw, intake, senders);
      channel.pipeline().addLast(new ReceiveHandler(intake, senders, drain));

      Throwable failure = thread.await(thread.loop.register(channel));
      if (failure == null) {
        failure = thread.await(channel.bind(address));
      }
      if (failure != null) {
        throw cannotBind(address, failure);
      }
      channel.config().setReuseAddress(false);
      return new UdpSocket(thread, raw, drain);
    } catch (RuntimeException | Error e) {
      release(thread, raw);
      throw e;
    }
  }

  static UncheckedIOException cannotBind(InetSocketAddress address, Throwable cause) {
    return new UncheckedIOException(
        "Cannot bind UDP " + NetUtil.toSocketAddressString(address) + ": " + cause.getMessage(),
        cause instanceof IOException io ? io : new IOException(cause));
  }

  InetSocketAddress localAddress() {
    return localAddress;
  }

  SocketDrain drain() {
    return drain;
  }

  /** Whether Netty has closed it unasked, as it does on NIO when a read throws an error. */
  boolean isLost() {
    return !raw.channel().isOpen() && !closed;
  }

  /** Lets other sockets bind single addresses on its port, or no longer. */
  void share(boolean shared) {
    raw.channel().config().setReuseAddress(shared);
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
          ((Buffer) outgoing).clear(); // Android 8 has clear and flip only on Buffer.
          ((Buffer) outgoing.put(data, 0, length)).flip();
          raw.sender().send(outgoing, address);
        }
      }
    } catch (IOException | RuntimeException e) {
      failures.log(recipient, e);
    }
  }

  /** Waits until the port is free, unless called on the event loop. */
  void close() {
    synchronized (sendLock) {
      if (closed) {
        return;
      }
      closed = true;
    }
    drain.close();
    release(thread, raw);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure to close leaves nothing more to do.
  private static void release(IoThread thread, Backend.RawSocket raw) {
    DatagramChannel channel = raw.channel();
    if (channel.isRegistered() && thread.loop.inEventLoop()) {
      channel.close();
      return;
    }
    try {
      if (!channel.isRegistered() || thread.await(channel.close()) != null) {
        raw.descriptor().close();
      }
      if (!thread.loop.inEventLoop()) {
        Callable<Boolean> lingers = raw.lingers()::getAsBoolean;
        Future<Boolean> answer;
        do {
          // Each question wakes the loop, which soon makes the pass that lets go.
          answer = thread.loop.submit(lingers);
        } while (thread.await(answer) == null && answer.getNow());
      }
    } catch (IOException | RejectedExecutionException stopping) {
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
