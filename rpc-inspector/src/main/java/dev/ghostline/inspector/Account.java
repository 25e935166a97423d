package dev.ghostline.inspector;

import dev.ghostline.net.ConnectionStats;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The traffic of one player, line by line. Game thread. */
final class Account {
  /**
   * A copy that nothing changes, and so for any thread.
   *
   * @param tallies by the index of their line
   * @param wireBytesSent UDP payload, over all the connections that the player has had
   */
  record Copy(
      long playerId,
      String name,
      double openedAt,
      List<@Nullable Tally> tallies,
      long wireBytesSent,
      long wireBytesReceived) {
    Traffic total() {
      Tally total = new Tally();
      for (Tally tally : tallies) {
        if (tally != null) {
          total.add(tally);
        }
      }
      return total.toTraffic();
    }
  }

  /** The controller's id; 0 if this is no one player's. */
  final long playerId;

  /** Kept as text, so that a drop can still name a player who has left. */
  String name;

  /** What the game called the player when {@link #name} was made. */
  @Nullable String givenName;

  private @Nullable Tally[] tallies = {};
  private Incidents.@Nullable Drops[] drops = {};

  /** The server time at which the player joined, or the inspector was attached if that is later. */
  private final double openedAt;

  private ConnectionStats lastStats = ConnectionStats.NONE;
  private int lastRejoins;
  private long wireBytesSent;
  private long wireBytesReceived;

  Account(long playerId, String name, double openedAt) {
    this.playerId = playerId;
    this.name = name;
    this.openedAt = openedAt;
  }

  Tally tally(Line line) {
    return tally(line.index());
  }

  private Tally tally(int index) {
    Tally tally = index < tallies.length ? tallies[index] : null;
    return tally == null ? open(index) : tally;
  }

  private Tally open(int index) {
    if (index >= tallies.length) {
      tallies = Arrays.copyOf(tallies, index + 8);
    }
    Tally tally = new Tally();
    tallies[index] = tally;
    return tally;
  }

  /** The first of its runs of drops on a line. */
  Incidents.@Nullable Drops drops(Line line) {
    return line.index() < drops.length ? drops[line.index()] : null;
  }

  void setDrops(Line line, Incidents.Drops first) {
    if (line.index() >= drops.length) {
      drops = Arrays.copyOf(drops, line.index() + 1);
    }
    drops[line.index()] = first;
  }

  /** Adds the bytes that are new. A connection's totals start again with each rejoin. */
  void countWire(ConnectionStats stats, int rejoins) {
    ConnectionStats last = rejoins == lastRejoins ? lastStats : ConnectionStats.NONE;
    // The totals of a player who is away are 0.
    wireBytesSent += Math.max(0, stats.bytesSent() - last.bytesSent());
    wireBytesReceived += Math.max(0, stats.bytesReceived() - last.bytesReceived());
    lastStats = stats;
    lastRejoins = rejoins;
  }

  /** Takes over the counts of an account that is being closed. */
  void absorb(Account other) {
    for (int i = 0; i < other.tallies.length; i++) {
      Tally theirs = other.tallies[i];
      if (theirs != null) {
        tally(i).add(theirs);
      }
    }
  }

  Copy copy() {
    @Nullable Tally[] copies = new Tally[tallies.length];
    for (int i = 0; i < copies.length; i++) {
      Tally tally = tallies[i];
      copies[i] = tally == null ? null : tally.copy();
    }
    return new Copy(
        playerId, name, openedAt, Arrays.asList(copies), wireBytesSent, wireBytesReceived);
  }
}
