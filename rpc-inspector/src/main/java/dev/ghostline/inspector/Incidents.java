package dev.ghostline.inspector;

import dev.ghostline.net.DropCause;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The recent drops and disconnects. Each sort has a bound of its own, so that a flood of refused
 * logins or throttled multicasts cannot push out a kick. Game thread.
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
    private boolean listed;

    private Drops(Account account, Line line, DropCause cause, @Nullable Drops next) {
      this.account = account;
      this.line = line;
      this.cause = cause;
      this.next = next;
    }

    private Snapshot.Drop toRow() {
      String actor = line.type() == null ? "" : Names.plain(line.className(), actorId);
      return new Snapshot.Drop(time, line.name(), actor, account.name, cause, count);
    }
  }

  private final Deque<Drops> drops = new ArrayDeque<>(MOST + 1);
  private final Deque<Snapshot.Disconnect> ofPlayers = new ArrayDeque<>();
  private final Deque<Snapshot.Disconnect> ofStrangers = new ArrayDeque<>();

  void onDrop(double time, Account account, Line line, DropCause cause, long actorId) {
    Drops same = account.drops(line);
    while (same != null && same.cause != cause) {
      same = same.next;
    }
    if (same == null) {
      same = new Drops(account, line, cause, account.drops(line));
      account.setDrops(line, same);
    }
    same.count++;
    same.time = time;
    same.actorId = actorId;
    if (!same.listed) {
      same.listed = true;
      drops.addFirst(same);
      if (drops.size() > MOST) {
        drops.removeLast().listed = false;
      }
    }
  }

  void onDisconnect(Snapshot.Disconnect disconnect) {
    Deque<Snapshot.Disconnect> recent = disconnect.player().isEmpty() ? ofStrangers : ofPlayers;
    recent.addFirst(disconnect);
    if (recent.size() > MOST) {
      recent.removeLast();
    }
  }

  List<Snapshot.Drop> drops() {
    return drops.stream()
        .map(Drops::toRow)
        .sorted(Comparator.comparingDouble(Snapshot.Drop::time).reversed())
        .toList();
  }

  List<Snapshot.Disconnect> disconnects() {
    return Stream.concat(ofPlayers.stream(), ofStrangers.stream())
        .sorted(Comparator.comparingDouble(Snapshot.Disconnect::time).reversed())
        .toList();
  }
}
