package dev.ghostline.internal.server;

import dev.ghostline.internal.link.Port;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Holds a server's connections to the limits on unacknowledged reliable data. */
final class Backlogs {
  /** By backlog, but a player never goes while a stranger holds any. */
  private static final Comparator<ServerConnection> FIRST_TO_GO =
      Comparator.<ServerConnection, Boolean>comparing(
              each -> each.seat == null && each.link.lanes().backlog() > 0)
          .thenComparingLong(each -> each.link.lanes().backlog());

  private final Port port;
  private final List<ServerConnection> connections;
  private final long eachBytes;
  private final long totalBytes;

  Backlogs(Port port, List<ServerConnection> connections, Limits limits) {
    this.port = port;
    this.connections = connections;
    eachBytes = Terms.effectiveBacklog(limits.backlogBytes());
    totalBytes = Terms.effectiveBacklog(limits.serverBacklogBytes());
  }

  /** Whether at least half of both limits is left. */
  boolean hasSpare(ServerConnection connection) {
    return connection.link.lanes().backlog() <= eachBytes / 2
        && port.backlog.bytes() <= totalBytes / 2;
  }

  /**
   * Closes a connection that is over its limit, and the largest ones while the server is over its
   * own.
   */
  void check(ServerConnection connection) {
    connection.checkBacklog(eachBytes);
    while (port.backlog.bytes() > totalBytes && port.backlog.bytes() - pacedBytes() > totalBytes) {
      ServerConnection largest = Collections.max(connections, FIRST_TO_GO);
      if (largest.link.lanes().backlog() == 0) {
        // What is left is the multicast that is being sent.
        return;
      }
      largest.close(
          DisconnectReason.Kind.BACKLOG_OVERFLOW,
          "the server's reliable backlog was over its limit of "
              + totalBytes
              + " bytes, and this connection's was the largest");
      largest.discard();
    }
  }

  private long pacedBytes() {
    long total = 0;
    for (int i = 0; i < connections.size(); i++) {
      total += connections.get(i).pacedBytes();
    }
    return total;
  }
}
