package dev.ghostline.inspector;

import dev.ghostline.net.DropCause;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The counters behind a {@link Traffic}. Game thread, but for copies that no longer change. */
final class Tally {
  private static final List<DropCause> CAUSES = List.of(DropCause.values());

  private long callsSent;
  private long callsReceived;
  private long callBytesSent;
  private long callBytesReceived;
  private double stateBytes;
  private long handlerNanos;
  private long @Nullable [] drops;

  /** Null once it is out of date. Most lines are quiet, so their readings share one copy. */
  private @Nullable Tally copy;

  void sent(int bytes) {
    copy = null;
    callsSent++;
    callBytesSent += bytes;
  }

  void received(int bytes) {
    copy = null;
    callsReceived++;
    callBytesReceived += bytes;
  }

  void handled(long nanos) {
    copy = null;
    handlerNanos += nanos;
  }

  void state(double bytes) {
    copy = null;
    stateBytes += bytes;
  }

  void dropped(DropCause cause, long count) {
    copy = null;
    if (drops == null) {
      drops = new long[CAUSES.size()];
    }
    drops[indexOf(cause)] += count;
  }

  @SuppressWarnings("EnumOrdinal") // Only an index, never stored or sent.
  static int indexOf(DropCause cause) {
    return cause.ordinal();
  }

  void add(Tally other) {
    copy = null;
    callsSent += other.callsSent;
    callsReceived += other.callsReceived;
    callBytesSent += other.callBytesSent;
    callBytesReceived += other.callBytesReceived;
    stateBytes += other.stateBytes;
    handlerNanos += other.handlerNanos;
    for (int i = 0; other.drops != null && i < other.drops.length; i++) {
      dropped(CAUSES.get(i), other.drops[i]);
    }
  }

  Tally copy() {
    if (copy == null) {
      copy = new Tally();
      copy.add(this);
    }
    return copy;
  }

  Traffic toTraffic() {
    Map<DropCause, Long> byCause = Map.of();
    if (drops != null) {
      byCause = new EnumMap<>(DropCause.class);
      for (int i = 0; i < drops.length; i++) {
        if (drops[i] > 0) {
          byCause.put(CAUSES.get(i), drops[i]);
        }
      }
    }
    return new Traffic(
        callsSent,
        callsReceived,
        callBytesSent,
        callBytesReceived,
        Math.round(stateBytes),
        Duration.ofNanos(handlerNanos),
        byCause);
  }
}
