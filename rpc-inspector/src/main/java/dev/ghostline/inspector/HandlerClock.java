package dev.ghostline.inspector;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Networked;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Times the hooks of received calls. Reading the clock twice costs as much as a small call. So it
 * times the first few calls of each method in a tick, which is every call of a rare method, and of
 * the rest a random few that it scales up. A flight recording gets every one. Game thread.
 */
final class HandlerClock {
  private static final int EXACT_PER_TICK = 4;
  private static final int ONE_IN = 32;

  private final SlowHandlerEvent event = new SlowHandlerEvent();
  private final SplittableRandom random = new SplittableRandom(0);
  private final TickClock ticks;
  private boolean recording;
  private int untilSampled = ONE_IN;

  /** By the index of the line. */
  private int[] callsInTick = {};

  /** The call that is being timed, if any. */
  private @Nullable Tally tally;

  private @Nullable Line line;
  private long targetId;
  private String caller = "";

  /** How many calls it stands for. */
  private int weight;

  private long startedAtNs;

  HandlerClock(TickClock ticks) {
    this.ticks = ticks;
  }

  /** A recording is noticed only here, so that it never starts in the middle of a call. */
  void beginTick() {
    recording = event.isEnabled();
    Arrays.fill(callsInTick, 0);
  }

  void start(Networked target, Line called, Account from, Tally into, int bytes) {
    if (called.index() >= callsInTick.length) {
      callsInTick = Arrays.copyOf(callsInTick, called.index() + 8);
    }
    if (recording || ++callsInTick[called.index()] <= EXACT_PER_TICK) {
      weight = 1;
    } else if (--untilSampled > 0) {
      return;
    } else {
      // Uneven gaps, since players send their calls in a fixed order.
      untilSampled = random.nextInt(1, 2 * ONE_IN);
      weight = ONE_IN;
    }
    tally = into;
    line = called;
    targetId = target.netId();
    caller = from.name;
    if (recording) {
      event.bytes = bytes;
      event.begin();
    }
    startedAtNs = System.nanoTime();
  }

  void stop() {
    if (tally == null) {
      return;
    }
    long tookNs = System.nanoTime() - startedAtNs;
    Line called = requireNonNull(line);
    tally.handled(tookNs * weight);
    tally = null;
    ticks.onCallTimed(called, targetId, caller, tookNs);
    if (recording) {
      event.end();
      if (event.shouldCommit()) {
        event.method = called.name();
        event.actor = Names.plain(called.className(), targetId);
        event.caller = caller;
        event.commit();
      }
    }
  }
}
