package dev.ghostline.web.internal;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.platform.Log;
import dev.ghostline.net.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.handler.ssl.SslContext;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns many connections into one transport of datagrams: all of a listener but its sockets. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails is a lost datagram.
public final class Multiplexer {
  /** Where both kinds of connection are asked for. Its number is that of their framing. */
  static final String PATH = "/ghostline/1";

  private static final Log LOG = Log.of(Multiplexer.class);
  private static final int RECEIVE_QUEUE_BYTES = 4 << 20;
  private static final int SEND_QUEUE_BYTES = 16 << 20;

  final Settings settings;
  final ConnectionLimiter limiter;
  private final LongSupplier clock;
  private final DatagramQueue received = new DatagramQueue(RECEIVE_QUEUE_BYTES);
  private final DatagramQueue toSend = new DatagramQueue(SEND_QUEUE_BYTES);
  private final DatagramQueue.Reader writer = this::write;
  private final List<Peer> written = new ArrayList<>();
  private final byte[] scratch = new byte[Transport.MAX_DATAGRAM];
  private volatile boolean closed;
  private boolean hasRefusedAnOrigin;

  public Multiplexer(Settings settings, LongSupplier clock) {
    this.settings = settings;
    this.clock = clock;
    limiter = new ConnectionLimiter(settings, clock);
  }

  /**
   * Takes a TCP connection, or closes it.
   *
   * @param offer what a new WebSocket is told of WebTransport
   */
  public void acceptTcp(
      Channel channel, InetAddress from, @Nullable SslContext tls, Supplier<String> offer) {
    Peer peer = limiter.admit(channel, true, from);
    if (peer == null) {
      channel.close();
      return;
    }
    if (tls != null) {
      Tls.install(channel, tls);
    }
    HttpRequests.install(this, peer, offer);
  }

  /** Takes a QUIC connection, and returns what makes a handler for each request; null if full. */
  public @Nullable Supplier<ChannelHandler> acceptQuic(Channel channel, InetAddress from) {
    Peer peer = limiter.admit(channel, false, from);
    if (peer == null) {
      return null;
    }
    channel
        .pipeline()
        .addLast(new QuicStreamLimits(this, peer), new WebTransportDatagrams(this, peer));
    return () -> new WebTransportRequest(this, peer);
  }

  /** Warns of the first refusal, whose reason a browser keeps from its page. */
  boolean allowsOrigin(@Nullable CharSequence origin, @Nullable CharSequence host) {
    boolean allowed = settings.origins().allow(origin, host);
    if (!allowed && !hasRefusedAnOrigin) {
      hasRefusedAnOrigin = true;
      LOG.warn(
          "Refused a page from {} that asked for the host {}. If it is the game's, name it in"
              + " origins(...), or have the proxy pass on Host. Further refusals are not logged.",
          PeerText.escape(String.valueOf(origin)),
          PeerText.escape(String.valueOf(host)));
    }
    return allowed;
  }

  /** Counts a frame against its address, and returns false if that sends too many. */
  boolean takesFrame(Peer peer) {
    return limiter.takesFrame(peer, clock.getAsLong());
  }

  void onDatagram(Peer peer, ByteBuf payload) {
    int length = payload.readableBytes();
    if (length <= scratch.length) {
      payload.readBytes(scratch, 0, length);
      received.put(peer, scratch, length, clock.getAsLong());
    }
  }

  /** Game thread. */
  public void poll(Transport.Receiver receiver) {
    received.take(
        (peer, data, length, arrivalNs) -> {
          if (!closed) {
            receiver.onDatagram(data, length, peer, arrivalNs);
          }
        });
  }

  /** Any thread. */
  public void send(byte[] data, int length, SocketAddress recipient) {
    if (recipient instanceof Peer peer && length <= Transport.MAX_DATAGRAM) {
      toSend.put(peer, data, length, 0);
    }
  }

  /** Writes what has been sent, with one system call for each WebSocket. */
  public void writeOut() {
    toSend.take(writer);
    for (int i = 0; i < written.size(); i++) {
      Peer peer = written.get(i);
      ByteBuf frames = peer.unflushed;
      peer.unflushed = null;
      if (frames != null) {
        peer.channel.write(frames, peer.channel.voidPromise());
      }
      peer.channel.flush();
    }
    written.clear();
  }

  private void write(Peer peer, byte[] data, int length, long unusedTimeNs) {
    if (Wire.isSealed(data, length)) {
      limiter.onSealedPacketTo(peer);
    }
    if (!peer.channel.isActive() || !peer.channel.isWritable()) {
      return;
    }
    if (written.isEmpty() || written.get(written.size() - 1) != peer) {
      written.add(peer);
    }
    if (peer.isStream()) {
      WebSocketFrames.append(peer, data, length);
    } else {
      WebTransportDatagrams.write(peer, data, length);
    }
  }

  /** To be called about once a second. */
  public void sweep() {
    limiter.sweep();
  }

  /** Nothing more is delivered, even by a poll that is under way. Any thread. */
  void stopDelivering() {
    closed = true;
  }
}
