package dev.ghostline.inspector;

import dev.ghostline.NetClient;
import dev.ghostline.net.ConnectionStats;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the page shows of one moment. Each set of figures says which run, player and period it
 * is about, and the page makes its labels from that, so the two cannot disagree. It is made from a
 * {@link Timeline} alone, on any thread. Ids are text, because JavaScript's numbers are too short
 * for those of placed actors.
 *
 * @param run differs for each inspector, since a restarted game gives out the same ids again
 * @param moment the number of the reading, by which it can be asked for again
 * @param ageSeconds how old the reading is, which tells of a stuck game thread
 * @param costs for each period: those of all players, and of each player who was asked for
 */
record View(
    String run,
    long moment,
    double time,
    double ageSeconds,
    boolean client,
    boolean closed,
    double ticksPerSecond,
    long datagramsRejected,
    List<Timeline.Point> points,
    List<Costs> costs,
    List<Incidents.Listed> drops,
    List<Snapshot.Disconnect> disconnects,
    List<Connection> connections) {
  /** Asks for each player's costs. */
  static final String EACH_PLAYER = "each";

  /**
   * One player, or a client's server.
   *
   * @param rates null until it has been there long enough to have any
   */
  record Connection(
      String id,
      String name,
      String address,
      String build,
      ConnectionStats stats,
      long dropped,
      @Nullable Rates rates) {}

  /** Per second, over the part of the window in which the peer was there. */
  record Rates(double bytesSent, double bytesReceived, double callsSent, double callsReceived) {}

  /** {@code players} is one player's id, {@link #EACH_PLAYER}, or empty for none. */
  static View of(Inspector inspector, Timeline timeline, String players) {
    Reading now = timeline.newest();
    Reading before = timeline.windowStart();
    List<Costs> costs = new ArrayList<>(Costs.ofAll(before, now, timeline.startTime()));
    List<Connection> connections = new ArrayList<>();
    for (Reading.Peer peer : now.peers) {
      Connection connection = connection(before, now, peer);
      connections.add(connection);
      if (!connection.id.isEmpty()
          && (players.equals(EACH_PLAYER) || players.equals(connection.id))) {
        costs.addAll(Costs.ofPlayer(before, now, peer));
      }
    }
    double seconds = now.time - before.time;
    return new View(
        inspector.run,
        now.moment,
        now.time,
        timeline.ageSeconds(),
        inspector.endpoint instanceof NetClient,
        now.closed,
        seconds > 0 ? (double) (now.ticks.count() - before.ticks.count()) / seconds : 0,
        now.stats.datagramsRejected(),
        timeline.points(),
        costs,
        now.incidents.listed(),
        now.incidents.disconnects(),
        connections);
  }

  private static Connection connection(Reading before, Reading now, Reading.Peer peer) {
    Account.Copy account = peer.account();
    Account.Copy past = before.accountOf(account);
    Traffic traffic = account.total();
    Traffic earlier = past.total();
    double seconds = now.time - Math.max(before.time, account.openedAt());
    return new Connection(
        Names.ofId(account.playerId()),
        account.name(),
        Names.ofAddress(peer.address()),
        peer.buildName(),
        peer.stats(),
        Costs.allDrops(traffic),
        seconds < Costs.LEAST_RATE_SECONDS
            ? null
            : new Rates(
                (double) (account.wireBytesSent() - past.wireBytesSent()) / seconds,
                (double) (account.wireBytesReceived() - past.wireBytesReceived()) / seconds,
                (double) (traffic.callsSent() - earlier.callsSent()) / seconds,
                (double) (traffic.callsReceived() - earlier.callsReceived()) / seconds));
  }
}
