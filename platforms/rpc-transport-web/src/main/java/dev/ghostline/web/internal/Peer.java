package dev.ghostline.web.internal;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** One connection, which is also its browser's address. The game reads only its public methods. */
final class Peer extends PeerAddress {
  private static final long serialVersionUID = 1;

  static final long NO_SESSION = -1;

  final transient Channel channel;
  private final boolean isWebSocket;
  private final long number;

  /** Behind a proxy it changes once, before the first datagram. */
  InetAddress source;

  /** Null while only its proxy is known, and once it has gone. */
  transient ConnectionLimiter.@Nullable Quota quota;

  long deadlineNs = Nanos.FOREVER;

  /** WebTransport's: the id of the stream that opened the session, over four. */
  long session = NO_SESSION;

  /** WebSocket's: the frames of the flush that is under way. */
  transient @Nullable ByteBuf unflushed;

  Peer(Channel channel, boolean isWebSocket, long number, InetAddress source) {
    this.channel = channel;
    this.isWebSocket = isWebSocket;
    this.number = number;
    this.source = source;
  }

  @Override
  public InetAddress source() {
    return source;
  }

  @Override
  public NetPath path() {
    return NetPath.DIRECT;
  }

  @Override
  public boolean isStream() {
    return isWebSocket;
  }

  @Override
  public String toString() {
    return NetUtil.toAddressString(source)
        + (isWebSocket ? " on WebSocket " : " on WebTransport ")
        + number;
  }
}
