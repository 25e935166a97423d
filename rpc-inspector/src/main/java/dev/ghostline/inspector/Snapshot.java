package dev.ghostline.inspector;

import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.NetStats;
import dev.ghostline.net.TickPhase;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an inspector had counted at one moment. Names and reasons may hold a player's text.
 * Immutable.
 *
 * @param time the world's {@code serverTime()}, as are all times of events here
 * @param stats the endpoint's totals since it started
 * @param traffic the traffic by name since the inspector was attached
 * @param ticks the time of the ticks since then
 * @param connections a server's players in the order of joining, or a client's one connection
 * @param drops the latest 100 kinds of drop for each cause, the most recent first
 * @param disconnects the latest ends other than a plain goodbye, the most recent first: 100 of
 *     players, and 100 of peers that were never admitted
 */
public record Snapshot(
    double time,
    NetStats stats,
    Breakdown traffic,
    Ticks ticks,
    List<Connection> connections,
    List<Drop> drops,
    List<Disconnect> disconnects) {
  /** Copies the lists. */
  public Snapshot {
    connections = List.copyOf(connections);
    drops = List.copyOf(drops);
    disconnects = List.copyOf(disconnects);
  }

  /**
   * Where the ticks' time went, by the wall clock.
   *
   * @param count how many ticks have ended
   * @param phases the total of each phase, {@link TickPhase#OUTSIDE} aside
   * @param slowest the slowest tick since the snapshot before, as the sum of its phases
   */
  public record Ticks(long count, Map<TickPhase, Duration> phases, Duration slowest) {
    /** Copies the map. */
    public Ticks {
      phases = Collections.unmodifiableMap(new TreeMap<>(phases));
    }
  }

  /**
   * One player, or a client's server.
   *
   * @param id the controller's {@code netId()}; 0 on a client
   * @param name the player's name or identity, and the id, as in {@code Ann (#3)}
   * @param address the other end; empty while there is no connection
   * @param stats the health and the exact bytes of the present connection
   * @param traffic its calls, state and drops
   * @param build the player's version and mods, as in {@code 1.4 (older) + maps}; empty on a client
   */
  public record Connection(
      long id, String name, String address, ConnectionStats stats, Traffic traffic, String build) {
    /** One whose build is not known. */
    public Connection(
        long id, String name, String address, ConnectionStats stats, Traffic traffic) {
      this(id, name, address, stats, traffic, "");
    }
  }

  /**
   * The drops of one method for one player and cause.
   *
   * @param time when the last one happened
   * @param actor the class and id of its target; empty if unknown
   * @param player the {@linkplain Connection#name name}; empty if it concerned no one player
   */
  public record Drop(
      double time, String method, String actor, String player, DropCause cause, long count) {}

  /**
   * The end of a connection.
   *
   * @param player the {@linkplain Connection#name name}; empty if the peer was never admitted
   */
  public record Disconnect(double time, String player, String address, DisconnectReason reason) {}
}
