package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.util.Lists;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.util.Prefetch;
import dev.ghostline.internal.world.Exposure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Knows which actors must be looked at in a tick. One that nobody sees, or that rests, is free. */
final class PollSchedule {
  /** Ticks do not come exactly on time, and one a little early should not cost a whole period. */
  private static final long EARLY_MICROS = 2_000;

  private final Prefetch prefetch = new Prefetch();
  private final List<ActorState> polled = new ArrayList<>();
  private final List<ActorState> pushed = new ArrayList<>();
  private final List<ActorState> requested = new ArrayList<>();

  /** Puts an actor on the lists that it belongs on. It drops off them by itself. */
  void enlist(ActorState actor) {
    if (!actor.inPolledList && belongsInPolled(actor)) {
      actor.inPolledList = true;
      polled.add(actor);
    }
    if (!actor.inPushedList && belongsInPushed(actor)) {
      actor.inPushedList = true;
      pushed.add(actor);
    }
  }

  /** Asks for an actor in this tick whatever its period; if {@code exact}, even when dormant. */
  void request(ActorState actor, boolean exact) {
    actor.mustBeExact |= exact;
    if (!actor.inRequestedList) {
      actor.inRequestedList = true;
      requested.add(actor);
    }
  }

  /** Hands over each actor that is due, some of them twice. */
  void forEachDue(long micros, Consumer<ActorState> capture) {
    int kept = 0;
    for (int i = 0; i < polled.size(); i++) {
      if (i % Prefetch.GROUP == 0) {
        prefetch(i, micros);
      }
      ActorState actor = polled.get(i);
      actor.inPolledList = belongsInPolled(actor);
      if (actor.inPolledList) {
        if (kept++ != i) {
          polled.set(kept - 1, actor);
        }
        captureIfDue(actor, micros, capture);
      }
    }
    Lists.truncate(polled, kept);
    kept = 0;
    for (int i = 0; i < pushed.size(); i++) {
      ActorState actor = pushed.get(i);
      if (belongsInPushed(actor)) {
        captureIfDue(actor, micros, capture);
      }
      actor.inPushedList = belongsInPushed(actor);
      if (actor.inPushedList) {
        pushed.set(kept++, actor);
      }
    }
    Lists.truncate(pushed, kept);
    for (int i = 0; i < requested.size(); i++) {
      ActorState actor = requested.get(i);
      if (actor.isSeen() && mayBeOutdated(actor)) {
        capture.accept(actor);
      }
      actor.mustBeExact &= !actor.isSeen();
      actor.inRequestedList = false;
    }
    requested.clear();
  }

  private void prefetch(int from, long micros) {
    long loaded = 0;
    for (int i = from; i < Math.min(from + Prefetch.GROUP, polled.size()); i++) {
      ActorState actor = polled.get(i);
      loaded += actor.entity.exposure.period() + actor.subscriptions.size();
      loaded += actor.nextPollMicros <= micros ? actor.touch() : 0;
    }
    prefetch.keep(loaded);
  }

  static boolean mayBeOutdated(ActorState actor) {
    Exposure exposure = actor.entity.exposure;
    return actor.stamp == Stamps.NEVER
        || actor.isAheadOfItsRows()
        || exposure.isForced()
        || ((actor.pushed || actor.isPolled()) && (actor.mustBeExact || !exposure.isDormant()));
  }

  private static boolean belongsInPolled(ActorState actor) {
    return actor.isSeen() && actor.isPolled() && !actor.entity.exposure.isDormant();
  }

  private static boolean belongsInPushed(ActorState actor) {
    Exposure exposure = actor.entity.exposure;
    return actor.isSeen() && (exposure.isForced() || (actor.pushed && !exposure.isDormant()));
  }

  /** Whether {@link #forEachDue} may hand an actor over at that time. */
  static boolean mayBeDue(ActorState actor, long micros) {
    return actor.inRequestedList
        || ((actor.inPolledList || actor.inPushedList) && hasItsTurn(actor, micros));
  }

  private static boolean hasItsTurn(ActorState actor, long micros) {
    Exposure exposure = actor.entity.exposure;
    long period = exposure.period() / Nanos.MICROSECOND;
    return period == 0
        || exposure.isForced()
        || micros + Math.min(EARLY_MICROS, period / 8) >= actor.nextPollMicros;
  }

  private static void captureIfDue(ActorState actor, long micros, Consumer<ActorState> capture) {
    Exposure exposure = actor.entity.exposure;
    long period = exposure.period() / Nanos.MICROSECOND;
    if (hasItsTurn(actor, micros)) {
      boolean onSchedule = !exposure.isForced() && micros - actor.nextPollMicros < period;
      actor.nextPollMicros = (onSchedule ? actor.nextPollMicros : micros) + period;
      capture.accept(actor);
    }
  }
}
