package dev.ghostline.inspector;

import dev.ghostline.net.TickPhase;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times the phases of each tick, and tells the flight recorder of slow ones. Game thread. */
final class TickClock {
  private static final List<TickPhase> TIMED =
      Stream.of(TickPhase.values()).filter(phase -> phase != TickPhase.OUTSIDE).toList();

  private final SlowTickEvent event = new SlowTickEvent();
  private final long[] inTick = new long[TIMED.size()];
  private final long[] totals = new long[TIMED.size()];
  private TickPhase current = TickPhase.OUTSIDE;
  private boolean tickBegun;
  private long since;
  private long count;
  private long slowest;

  TickClock(boolean client) {
    event.client = client;
  }

  @SuppressWarnings("EnumOrdinal") // Only an index, never stored or sent.
  private static int indexOf(TickPhase phase) {
    return phase.ordinal();
  }

  /** Returns whether a tick has just ended. */
  boolean enter(TickPhase next) {
    long now = System.nanoTime();
    TickPhase ended = current;
    if (ended != TickPhase.OUTSIDE) {
      inTick[indexOf(ended)] += now - since;
    }
    current = next;
    since = now;
    if (ended == TickPhase.SEND) {
      endTick();
    } else if (!tickBegun && next != TickPhase.OUTSIDE) {
      tickBegun = true;
      event.begin();
    }
    return ended == TickPhase.SEND;
  }

  private void endTick() {
    event.end();
    if (event.shouldCommit()) {
      event.receive = inTick[indexOf(TickPhase.RECEIVE)];
      event.actors = inTick[indexOf(TickPhase.ACTORS)];
      event.relevancy = inTick[indexOf(TickPhase.RELEVANCY)];
      event.poll = inTick[indexOf(TickPhase.POLL)];
      event.send = inTick[indexOf(TickPhase.SEND)];
      event.commit();
    }
    long sum = 0;
    for (int i = 0; i < inTick.length; i++) {
      sum += inTick[i];
      totals[i] += inTick[i];
      inTick[i] = 0;
    }
    slowest = Math.max(slowest, sum);
    count++;
    tickBegun = false;
  }

  /** The totals, after which the slowest tick is looked for anew. */
  Totals take() {
    Totals taken = new Totals(count, totals.clone(), slowest);
    slowest = 0;
    return taken;
  }

  /** In nanoseconds. A copy that nothing changes, and so for any thread. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Totals(long count, long[] phases, long slowest) {
    Snapshot.Ticks finish() {
      Map<TickPhase, Duration> byPhase = new EnumMap<>(TickPhase.class);
      TIMED.forEach(phase -> byPhase.put(phase, Duration.ofNanos(phases[indexOf(phase)])));
      return new Snapshot.Ticks(count, byPhase, Duration.ofNanos(slowest));
    }
  }
}
