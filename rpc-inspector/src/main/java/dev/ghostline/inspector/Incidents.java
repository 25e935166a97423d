package dev.ghostline.inspector;

import dev.ghostline.EndReason;
import dev.ghostline.Networked;
import dev.ghostline.inspector.Departures.Departure;
import dev.ghostline.net.DropCause;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The recent drops and disconnects. Each sort has a bound of its own, so that a flood of refused
 * logins cannot push out a kick, nor a line's reordering a call on the wrong actor. Game thread.
 */
final class Incidents {
  private static final int MOST = 100;

  /** The drops of one account, line and cause, which show as one row. */
  static final class Drops {
    private final long key;
    private final Account account;
    private final Line line;
    private final DropCause cause;
    private final @Nullable Drops next;
    private long count;
    private double time;
    private long targetId;

    /** Kept here, since a row may outlast its target's place among the {@link Departures}. */
    private @Nullable Departure departure;

    private Drops(long key, Account account, Line line, DropCause cause, @Nullable Drops next) {
      this.key = key;
      this.account = account;
      this.line = line;
      this.cause = cause;
      this.next = next;
    }
  }

  /**
   * A row as the page lists it.
   *
   * @param key the same from one reading to the next
   * @param targetId empty if the target had none
   * @param fate null unless the target is known to have left
   */
  record Listed(
      long key,
      double time,
      String method,
      String targetId,
      String target,
      Departures.@Nullable Fate fate,
      String playerId,
      String player,
      DropCause cause,
      String explanation,
      long count) {}

  private record Row(
      long key,
      double time,
      Line line,
      long targetId,
      @Nullable Departure departure,
      long playerId,
      String player,
      DropCause cause,
      long count) {
    /** Empty if its class is not known. */
    String target() {
      if (line.type() != null) {
        return Names.plain(line.className(), targetId);
      }
      return departure == null ? "" : departure.name();
    }

    Snapshot.Drop finish() {
      return new Snapshot.Drop(time, line.name(), target(), player, cause, count);
    }

    Listed listed() {
      return new Listed(
          key,
          time,
          line.name(),
          Names.ofId(targetId),
          target().isEmpty() ? Names.plain("", targetId) : target(),
          departure == null ? null : departure.fate(),
          Names.ofId(playerId),
          player,
          cause,
          cause.explanation(),
          count);
    }
  }

  /** A copy that nothing changes, and so for any thread. */
  static final class Copy {
    private final List<Row> rows = new ArrayList<>();
    private final List<Snapshot.Disconnect> ends = new ArrayList<>();

    List<Snapshot.Drop> drops() {
      return newestFirst().map(Row::finish).toList();
    }

    List<Listed> listed() {
      return newestFirst().map(Row::listed).toList();
    }

    private Stream<Row> newestFirst() {
      return rows.stream().sorted(Comparator.comparingDouble(Row::time).reversed());
    }

    List<Snapshot.Disconnect> disconnects() {
      return ends.stream()
          .sorted(Comparator.comparingDouble(Snapshot.Disconnect::time).reversed())
          .toList();
    }
  }

  /** Each is in the order of access, so its first row has been quiet the longest. */
  private final Map<DropCause, Map<Drops, Drops>> drops = new EnumMap<>(DropCause.class);

  private final Deque<Snapshot.Disconnect> ofPlayers = new ArrayDeque<>();
  private final Deque<Snapshot.Disconnect> ofStrangers = new ArrayDeque<>();
  private final Departures departures = new Departures();
  private long kinds;

  void onDrop(double time, Account account, Line line, DropCause cause, long targetId) {
    Drops same = account.drops(line);
    while (same != null && same.cause != cause) {
      same = same.next;
    }
    if (same == null) {
      same = new Drops(kinds++, account, line, cause, account.drops(line));
      account.setDrops(line, same);
    }
    same.count++;
    same.time = time;
    if (same.targetId != targetId) {
      same.targetId = targetId;
      same.departure = null;
    }
    noteDeparture(same);
    Map<Drops, Drops> listed =
        drops.computeIfAbsent(cause, unused -> new LinkedHashMap<>(16, 0.75f, true));
    listed.put(same, same);
    if (listed.size() > MOST) {
      listed.remove(listed.keySet().iterator().next());
    }
  }

  void onRemoved(double time, Networked object, @Nullable EndReason reason) {
    departures.add(object, reason, time);
  }

  private void noteDeparture(Drops row) {
    Departure latest = departures.find(row.targetId);
    if (latest != null) {
      row.departure = latest;
    }
  }

  /** The last time that an id left, if that was lately or a listed drop names it. */
  @Nullable Departure departureOf(long id) {
    Departure latest = departures.find(id);
    return latest != null
        ? latest
        : drops.values().stream()
            .flatMap(listed -> listed.keySet().stream())
            .filter(row -> row.targetId == id)
            .flatMap(row -> Stream.ofNullable(row.departure))
            .findFirst()
            .orElse(null);
  }

  void onDisconnect(Snapshot.Disconnect disconnect) {
    Deque<Snapshot.Disconnect> recent = disconnect.player().isEmpty() ? ofStrangers : ofPlayers;
    recent.addFirst(disconnect);
    if (recent.size() > MOST) {
      recent.removeLast();
    }
  }

  /** Rises when a drop is the first of its kind. */
  long kinds() {
    return kinds;
  }

  Copy copy() {
    Copy copy = new Copy();
    for (Map<Drops, Drops> listed : drops.values()) {
      for (Drops each : listed.keySet()) {
        noteDeparture(each);
        copy.rows.add(
            new Row(
                each.key,
                each.time,
                each.line,
                each.targetId,
                each.departure,
                each.account.playerId,
                each.account.name,
                each.cause,
                each.count));
      }
    }
    copy.ends.addAll(ofPlayers);
    copy.ends.addAll(ofStrangers);
    return copy;
  }
}
