package dev.ghostline.web.internal;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Log;
import dev.ghostline.net.Transport;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.InstantSource;
import java.util.OptionalInt;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/** A listener's two sockets and its thread. The threading rules are those of {@link Transport}. */
@SuppressWarnings("FutureReturnValueIgnored") // The tasks end with the thread.
public final class Sockets {
  private static final Log LOG = Log.of(Multiplexer.class);
  private static final int HEARTBEAT_MILLIS = 100;
  private static final int CLOSING_SECONDS = 5;

  /** Bounds the frames that are decoded in one go, after their sender has passed its limit. */
  private static final int MOST_READ_BYTES = 4096;

  /** Else the system would take a whole file from us for each peer that asks and never reads. */
  private static final int SEND_BUFFER_BYTES = 128 << 10;

  /** All QUIC connections share one socket, while each on TCP has a turn of its own. */
  private static final int MOST_DATAGRAMS_A_TURN = 1024;

  /** With Netty's 16, newcomers would wait for seconds once a flood makes the turns long. */
  private static final int MOST_ACCEPTS_A_TURN = 128;

  private static final int UDP_BUFFER_BYTES = 4 << 20;
  private static final WriteBufferWaterMark UDP_SEND_QUEUE =
      new WriteBufferWaterMark(512 << 10, 1 << 20);

  private final EventLoop loop =
      new SingleThreadIoEventLoop(
          null, new DefaultThreadFactory("ghostline-web", true), NioIoHandler.newFactory());
  private final Multiplexer mux;
  private final Runnable writeOut;
  private final Channel tcp;
  private final InetSocketAddress tcpAddress;
  private final @Nullable Channel udp;
  private final OptionalInt quicPort;
  private final AtomicBoolean started = new AtomicBoolean();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicBoolean unflushed = new AtomicBoolean();

  public Sockets(InetSocketAddress address, Settings settings, InstantSource calendar) {
    mux = new Multiplexer(settings, System::nanoTime);
    writeOut = mux::writeOut;
    try {
      Supplier<String> offer = () -> "";
      if (Quic.isAvailable()) {
        QuicServer quic = new QuicServer(mux, calendar);
        udp = bindUdp(quicAddress(address, settings), quic);
        int bound = ((InetSocketAddress) udp.localAddress()).getPort();
        quicPort = OptionalInt.of(bound);
        offer =
            () ->
                quic.offer(
                    settings.advertisedQuicPort() == 0 ? bound : settings.advertisedQuicPort());
      } else {
        udp = null;
        quicPort = OptionalInt.empty();
        logWebSocketAlone(settings);
      }
      KeyManagerFactory keys = settings.certificate();
      tcp = bindTcp(address, keys == null ? null : Tls.contextOf(keys), offer);
    } catch (RuntimeException | Error e) {
      stopThread();
      throw e;
    }
    tcpAddress = (InetSocketAddress) tcp.localAddress();
    repeat(mux::sweep, 1000);
  }

  private static InetSocketAddress quicAddress(InetSocketAddress tcp, Settings settings) {
    // The last port has none above it, and takes a free one too.
    int next = tcp.getPort() == 0 ? 0 : (tcp.getPort() + 1) & 0xFFFF;
    return new InetSocketAddress(
        tcp.getAddress(), settings.quicPort() == Settings.NEXT_PORT ? next : settings.quicPort());
  }

  private static void logWebSocketAlone(Settings settings) {
    String format = "Browsers get WebSocket alone, since netty-codec-native-quic does not load: {}";
    String cause = String.valueOf(Quic.unavailabilityCause());
    if (settings.quicPort() == Settings.NEXT_PORT) {
      LOG.info(format, cause);
    } else {
      LOG.warn(format, cause);
    }
  }

  private Channel bindUdp(InetSocketAddress address, QuicServer quic) {
    Bootstrap bootstrap =
        new Bootstrap()
            .group(loop)
            .channel(NioDatagramChannel.class)
            .option(ChannelOption.SO_RCVBUF, UDP_BUFFER_BYTES)
            .option(
                ChannelOption.RECVBUF_ALLOCATOR,
                new FixedRecvByteBufAllocator(2048).maxMessagesPerRead(MOST_DATAGRAMS_A_TURN))
            .option(ChannelOption.WRITE_BUFFER_WATER_MARK, UDP_SEND_QUEUE)
            .handler(quic.newHandler());
    return await(
        bootstrap.bind(address),
        "UDP " + PeerText.address(address) + ", which webTransportPort can change");
  }

  private Channel bindTcp(
      InetSocketAddress address, @Nullable SslContext tls, Supplier<String> offer) {
    ServerBootstrap bootstrap =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .option(
                ChannelOption.RECVBUF_ALLOCATOR,
                new ServerChannelRecvByteBufAllocator().maxMessagesPerRead(MOST_ACCEPTS_A_TURN))
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.SO_SNDBUF, SEND_BUFFER_BYTES)
            .childOption(
                ChannelOption.RECVBUF_ALLOCATOR,
                new AdaptiveRecvByteBufAllocator(256, 1024, MOST_READ_BYTES))
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    mux.acceptTcp(channel, channel.remoteAddress().getAddress(), tls, offer);
                  }
                });
    return await(bootstrap.bind(address), "TCP " + PeerText.address(address));
  }

  private static Channel await(ChannelFuture binding, String where) {
    Throwable failure = binding.awaitUninterruptibly().cause();
    if (failure != null) {
      throw new UncheckedIOException(
          "Cannot listen for browsers on " + where + ": " + failure, new IOException(failure));
    }
    return binding.channel();
  }

  private void repeat(Runnable task, int millis) {
    Runnable guarded =
        () -> {
          try {
            task.run();
          } catch (RuntimeException | Error e) {
            LOG.warn("A task of the listener at {} threw", tcpAddress, e);
          }
        };
    loop.scheduleWithFixedDelay(guarded, millis, millis, TimeUnit.MILLISECONDS);
  }

  public InetSocketAddress tcpAddress() {
    return tcpAddress;
  }

  public OptionalInt quicPort() {
    return quicPort;
  }

  public void start(Runnable heartbeat) {
    if (started.getAndSet(true)) {
      throw new IllegalStateException("Another endpoint has this transport already");
    }
    if (!closed.get()) {
      repeat(heartbeat, HEARTBEAT_MILLIS);
    }
  }

  public void poll(Transport.Receiver receiver) {
    if (!closed.get() && (loop.isShuttingDown() || !tcp.isOpen())) {
      close();
      String why = "The listener at " + PeerText.address(tcpAddress) + " lost its thread or socket";
      throw new UncheckedIOException(why, new IOException(why));
    }
    mux.poll(receiver);
  }

  public void send(byte[] data, int length, SocketAddress recipient) {
    mux.send(data, length, recipient);
    unflushed.set(true);
  }

  public void flush() {
    if (unflushed.getAndSet(false)) {
      post(writeOut);
    }
  }

  private void post(Runnable task) {
    try {
      loop.execute(task);
    } catch (RejectedExecutionException ended) {
      // The sockets have closed with the thread.
    }
  }

  public void close() {
    if (!closed.getAndSet(true)) {
      mux.stopDelivering();
      post(
          () -> {
            mux.writeOut();
            // First: a browser that hears QUIC close throws away the goodbyes that it has not read.
            if (udp != null) {
              udp.close();
            }
            tcp.close();
            mux.limiter.closeAll();
            // Only now: a loop that is shutting down closes its sockets before it runs its tasks.
            stopThread();
          });
      awaitEnd();
    }
  }

  private void stopThread() {
    loop.shutdownGracefully(0, CLOSING_SECONDS, TimeUnit.SECONDS);
    awaitEnd();
  }

  /** Waits until the ports are free, unless this is the thread. */
  private void awaitEnd() {
    if (!loop.inEventLoop()) {
      loop.terminationFuture().awaitUninterruptibly(CLOSING_SECONDS, TimeUnit.SECONDS);
    }
  }
}
