package dev.ghostline.inspector;

import dev.ghostline.Networked;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Numbers the lines as they turn up. The schema bounds them, whatever a peer does. Game thread. */
final class Lines {
  private final List<Line> all = new ArrayList<>();
  private final Map<String, Line> calls = new HashMap<>();
  private final Map<String, Line> properties = new HashMap<>();

  /** Calls come in runs of one method: a multicast's copies, or a tick's inputs. */
  private @Nullable Line lastCall;

  @SuppressWarnings("ReferenceEquality") // A shortcut; the map decides if it fails.
  Line ofCall(@Nullable Networked target, String method) {
    Class<?> type = target == null ? null : target.getClass();
    if (lastCall == null || lastCall.name() != method || lastCall.type() != type) {
      lastCall = find(calls, type, method, true);
    }
    return lastCall;
  }

  /** A null property is the framing of the class's values. */
  Line ofState(Networked target, @Nullable String property) {
    return find(properties, target.getClass(), property == null ? "" : property, false);
  }

  private Line find(
      Map<String, Line> table, @Nullable Class<?> type, String member, boolean isCall) {
    Line first = table.get(member);
    for (Line line = first; line != null; line = line.next()) {
      if (line.type() == type) {
        return line;
      }
    }
    String className = type == null ? member.replaceFirst("\\..*", "") : Names.ofClass(type);
    Line line =
        new Line(
            all.size(),
            type,
            className,
            member.isEmpty() ? className + " (framing)" : member,
            isCall,
            first);
    all.add(line);
    table.put(member, line);
    return line;
  }

  /** The lines so far, each at its index. */
  List<Line> copy() {
    return List.copyOf(all);
  }

  int count() {
    return all.size();
  }

  /** Sums some accounts by name. Any thread. */
  static Breakdown breakDown(List<Line> lines, List<Account.Copy> accounts) {
    Map<String, Tally> methods = new HashMap<>();
    Map<String, Tally> values = new HashMap<>();
    Map<String, Tally> classes = new HashMap<>();
    for (Account.Copy account : accounts) {
      for (int i = 0; i < account.tallies().size(); i++) {
        Tally tally = account.tallies().get(i);
        if (tally != null) {
          Line line = lines.get(i);
          (line.isCall() ? methods : values)
              .computeIfAbsent(line.name(), unused -> new Tally())
              .add(tally);
          classes.computeIfAbsent(line.className(), unused -> new Tally()).add(tally);
        }
      }
    }
    return new Breakdown(finish(methods), finish(values), finish(classes));
  }

  private static Map<String, Traffic> finish(Map<String, Tally> tallies) {
    return tallies.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().toTraffic()));
  }
}
