package dev.ghostline.inspector;

import dev.ghostline.World;
import dev.ghostline.net.TickPhase;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Times the phases of each tick, keeps the slowest tick, and tells the flight recorder of slow
 * ones. Game thread.
 */
final class TickClock {
  private static final List<TickPhase> TIMED =
      Stream.of(TickPhase.values()).filter(phase -> phase != TickPhase.OUTSIDE).toList();

  /** The times of one tick. Two of these swap roles, so that keeping one allocates nothing. */
  static final class Tick {
    private final long[] phasesNs = new long[TIMED.size()];
    private long totalNs;
    private double time;
    private long epochMs;

    /** The slowest call that was timed. */
    private @Nullable Line call;

    private long callNs;
    private long targetId;
    private String caller = "";

    private void clear() {
      Arrays.fill(phasesNs, 0);
      totalNs = 0;
      call = null;
      callNs = 0;
    }

    SlowTick finish() {
      Map<TickPhase, Double> phasesMs = new EnumMap<>(TickPhase.class);
      TIMED.forEach(phase -> phasesMs.put(phase, (double) phasesNs[indexOf(phase)] / 1e6));
      return new SlowTick(
          time,
          epochMs,
          (double) totalNs / 1e6,
          phasesMs,
          call == null
              ? null
              : new SlowTick.Call(
                  call.name(),
                  Names.plain(call.className(), targetId),
                  caller,
                  (double) callNs / 1e6));
    }
  }

  private final World world;
  private final SlowTickEvent event = new SlowTickEvent();
  private final long[] totals = new long[TIMED.size()];
  private TickPhase current = TickPhase.OUTSIDE;
  private boolean tickBegun;
  private long since;
  private long count;
  private Tick running = new Tick();
  private Tick slowest = new Tick();

  TickClock(World world) {
    this.world = world;
    event.client = world.isClient();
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
      running.phasesNs[indexOf(ended)] += now - since;
      running.totalNs += now - since;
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

  void onCallTimed(Line call, long targetId, String caller, long tookNs) {
    if (tookNs > running.callNs) {
      running.call = call;
      running.callNs = tookNs;
      running.targetId = targetId;
      running.caller = caller;
    }
  }

  private void endTick() {
    long[] inTick = running.phasesNs;
    event.end();
    if (event.shouldCommit()) {
      event.receive = inTick[indexOf(TickPhase.RECEIVE)];
      event.actors = inTick[indexOf(TickPhase.ACTORS)];
      event.relevancy = inTick[indexOf(TickPhase.RELEVANCY)];
      event.poll = inTick[indexOf(TickPhase.POLL)];
      event.send = inTick[indexOf(TickPhase.SEND)];
      event.commit();
    }
    for (int i = 0; i < inTick.length; i++) {
      totals[i] += inTick[i];
    }
    if (running.totalNs > slowest.totalNs) {
      running.time = world.serverTime();
      running.epochMs = System.currentTimeMillis();
      Tick spare = slowest;
      slowest = running;
      running = spare;
    }
    running.clear();
    count++;
    tickBegun = false;
  }

  /** The totals, after which the slowest tick is looked for anew. */
  Totals take() {
    Totals taken = new Totals(count, totals.clone(), slowest);
    slowest = new Tick();
    return taken;
  }

  /** In nanoseconds. A copy that nothing changes, and so for any thread. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Totals(long count, long[] phases, Tick slowest) {
    Snapshot.Ticks finish() {
      Map<TickPhase, Duration> byPhase = new EnumMap<>(TickPhase.class);
      TIMED.forEach(phase -> byPhase.put(phase, Duration.ofNanos(phases[indexOf(phase)])));
      return new Snapshot.Ticks(count, byPhase, Duration.ofNanos(slowest.totalNs));
    }
  }
}
