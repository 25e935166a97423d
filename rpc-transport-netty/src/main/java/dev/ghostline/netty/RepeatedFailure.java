package dev.ghostline.netty;

import java.net.SocketAddress;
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

  void log(SocketAddress address, Throwable cause) {
    if (warned) {
      LOG.debug("{} ({})", what, address, cause);
    } else {
      warned = true;
      LOG.warn("{} ({}). Repeats are logged at debug level.", what, address, cause);
    }
  }
}
