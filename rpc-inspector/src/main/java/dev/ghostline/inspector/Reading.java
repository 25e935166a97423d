package dev.ghostline.inspector;

import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.NetStats;
import java.net.SocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plain copy of the counters, which is all that the game thread pays for each second. Whichever
 * thread first wants a {@link Snapshot} does the naming, grouping and sorting. Any thread.
 */
final class Reading {
  /** One connection. */
  record Peer(
      long id, String name, @Nullable SocketAddress address, ConnectionStats stats, Tally total) {
    Snapshot.Connection finish() {
      return new Snapshot.Connection(id, name, Names.ofAddress(address), stats, total.toTraffic());
    }
  }

  final double time;
  final NetStats stats;
  final TickClock.Totals ticks;
  final List<Peer> peers;
  private final Lines.Sums sums;
  private final Incidents.Copy incidents;
  private volatile @Nullable Snapshot snapshot;

  Reading(
      double time,
      NetStats stats,
      TickClock.Totals ticks,
      List<Peer> peers,
      Lines.Sums sums,
      Incidents.Copy incidents) {
    this.time = time;
    this.stats = stats;
    this.ticks = ticks;
    this.peers = peers;
    this.sums = sums;
    this.incidents = incidents;
  }

  /** Takes no lock, so that the game thread never waits for a reader. Two may both do the work. */
  Snapshot snapshot() {
    Snapshot made = snapshot;
    if (made == null) {
      made =
          new Snapshot(
              time,
              stats,
              sums.breakDown(),
              ticks.finish(),
              peers.stream().map(Peer::finish).toList(),
              incidents.drops(),
              incidents.disconnects());
      snapshot = made;
    }
    return made;
  }
}
