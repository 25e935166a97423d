package dev.ghostline.internal.server;

import dev.ghostline.net.DisconnectReason;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * The connections that have not been admitted yet. Anyone can open one, so their number is bounded,
 * and the source that has the most gives way.
 */
final class WaitingRoom {
  private static final int PLACES = 1024;

  private final Map<String, ArrayDeque<ServerConnection>> bySource = new HashMap<>();
  private int size;

  void add(ServerConnection connection) {
    bySource.computeIfAbsent(connection.source, unused -> new ArrayDeque<>(2)).addLast(connection);
    if (++size > PLACES) {
      longestWaitingOfTheGreediest()
          .close(DisconnectReason.Kind.SERVER_FULL, "too many logins are waiting");
    }
  }

  /** Takes a connection out, if it is here. */
  void remove(ServerConnection connection) {
    ArrayDeque<ServerConnection> same = bySource.get(connection.source);
    if (same != null && same.remove(connection)) {
      size--;
      if (same.isEmpty()) {
        bySource.remove(connection.source);
      }
    }
  }

  private ServerConnection longestWaitingOfTheGreediest() {
    return Collections.max(
            bySource.values(),
            Comparator.<ArrayDeque<ServerConnection>>comparingInt(ArrayDeque::size)
                .thenComparingLong(same -> -same.getFirst().openedAt))
        .getFirst();
  }
}
