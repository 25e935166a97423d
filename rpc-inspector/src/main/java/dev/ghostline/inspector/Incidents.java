package dev.ghostline.inspector;

import dev.ghostline.net.DropCause;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The recent drops and disconnects. Each sort has a bound of its own, so that a flood of refused
 * logins cannot push out a kick, nor a line's reordering a call on the wrong actor. Game thread.
 */
final class Incidents {
  private static final int MOST = 100;

  /** The drops of one account, line and cause, which show as one row. */
  static final class Drops {
    private final Account account;
    private final Line line;
    private final DropCause cause;
    private final @Nullable Drops next;
    private long count;
    private double time;
    private long actorId;

    private Drops(Account account, Line line, DropCause cause, @Nullable Drops next) {
      this.account = account;
      this.line = line;
      this.cause = cause;
      this.next = next;
    }
  }

  private record Row(
      double time, Line line, long actorId, String player, DropCause cause, long count) {
    Snapshot.Drop finish() {
      String actor = line.type() == null ? "" : Names.plain(line.className(), actorId);
      return new Snapshot.Drop(time, line.name(), actor, player, cause, count);
    }
  }

  /** A copy that nothing changes, and so for any thread. */
  static final class Copy {
    private final List<Row> rows = new ArrayList<>();
    private final List<Snapshot.Disconnect> ends = new ArrayList<>();

    List<Snapshot.Drop> drops() {
      return rows.stream()
          .map(Row::finish)
          .sorted(Comparator.comparingDouble(Snapshot.Drop::time).reversed())
          .toList();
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
  private long kinds;

  void onDrop(double time, Account account, Line line, DropCause cause, long actorId) {
    Drops same = account.drops(line);
    while (same != null && same.cause != cause) {
      same = same.next;
    }
    if (same == null) {
      same = new Drops(account, line, cause, account.drops(line));
      account.setDrops(line, same);
      kinds++;
    }
    same.count++;
    same.time = time;
    same.actorId = actorId;
    Map<Drops, Drops> listed =
        drops.computeIfAbsent(cause, unused -> new LinkedHashMap<>(16, 0.75f, true));
    listed.put(same, same);
    if (listed.size() > MOST) {
      listed.remove(listed.keySet().iterator().next());
    }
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
        copy.rows.add(
            new Row(each.time, each.line, each.actorId, each.account.name, each.cause, each.count));
      }
    }
    copy.ends.addAll(ofPlayers);
    copy.ends.addAll(ofStrangers);
    return copy;
  }
}
