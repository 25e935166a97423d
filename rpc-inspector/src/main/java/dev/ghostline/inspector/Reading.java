package dev.ghostline.inspector;

import dev.ghostline.NetEndpoint;
import dev.ghostline.net.ClientBuild;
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
      Account.Copy account,
      @Nullable SocketAddress address,
      ConnectionStats stats,
      @Nullable ClientBuild build) {
    String buildName() {
      return build == null ? "" : build.toString();
    }

    Snapshot.Connection finish() {
      return new Snapshot.Connection(
          account.playerId(),
          account.name(),
          Names.ofAddress(address),
          stats,
          account.total(),
          buildName());
    }
  }

  /** Its number among its inspector's readings. */
  final long moment;

  final double time;
  final boolean closed;
  final NetStats stats;
  final TickClock.Totals ticks;
  final List<Peer> peers;
  final List<Line> lines;
  final Incidents.Copy incidents;

  /** The peers' accounts, and those of no present peer. */
  private final List<Account.Copy> accounts;

  private volatile @Nullable Snapshot snapshot;

  Reading(
      long moment,
      NetEndpoint endpoint,
      TickClock.Totals ticks,
      List<Peer> peers,
      List<Line> lines,
      List<Account.Copy> accounts,
      Incidents.Copy incidents) {
    this.moment = moment;
    time = endpoint.world().serverTime();
    closed = endpoint.isClosed();
    stats = endpoint.stats();
    this.ticks = ticks;
    this.peers = peers;
    this.lines = lines;
    this.accounts = accounts;
    this.incidents = incidents;
  }

  /** How a later reading's account stood at this one: empty, if it was opened since. */
  Account.Copy accountOf(Account.Copy later) {
    return accounts.stream()
        .filter(account -> account.playerId() == later.playerId())
        .findFirst()
        .orElseGet(
            () ->
                new Account.Copy(
                    later.playerId(), later.name(), later.openedAt(), List.of(), 0, 0));
  }

  /** Takes no lock, so that the game thread never waits for a reader. Two may both do the work. */
  Snapshot snapshot() {
    Snapshot made = snapshot;
    if (made == null) {
      made =
          new Snapshot(
              time,
              stats,
              Lines.breakDown(lines, accounts),
              ticks.finish(),
              peers.stream().map(Peer::finish).toList(),
              incidents.drops(),
              incidents.disconnects());
      snapshot = made;
    }
    return made;
  }
}
