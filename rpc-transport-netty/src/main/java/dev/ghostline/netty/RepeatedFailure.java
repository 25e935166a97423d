package dev.ghostline.netty;

import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a failure that may come with every datagram: once as a warning, then for debugging only. */
final class RepeatedFailure {
  private static final Logger LOG = LoggerFactory.getLogger(NettyTransport.class);

  private final String what;
  private volatile boolean warned;

  RepeatedFailure(String what) {
    this.what = what;
  }

  /** Never throws, though logging needs memory and the failure may be a lack of it. */
  void log(@Nullable SocketAddress address, Throwable cause) {
    try {
      if (!warned) {
        LOG.warn("{} ({}). Repeats are logged at debug level.", what, text(address), cause);
        warned = true;
      } else if (LOG.isDebugEnabled()) {
        LOG.debug("{} ({})", what, text(address), cause);
      }
    } catch (OutOfMemoryError e) {
      // The next failure tries again.
    }
  }

  private static String text(@Nullable SocketAddress address) {
    return address instanceof InetSocketAddress inet
        ? NetUtil.toSocketAddressString(inet)
        : String.valueOf(address);
  }
}
