package dev.ghostline.gameplay.internal;

import dev.ghostline.Actor;
import dev.ghostline.Timing;
import dev.ghostline.World;

/** Keeps the times and the pace of a {@link SentTransform} true, where the transform is set. */
public final class Publisher {
  /** Updates this far apart are more than the view clock should wait for: under 15 a second. */
  private static final double SLOW_SECONDS = 0.07;

  /** The clock does wait for a server that ticks ten times a second, since all are that slow. */
  private static final double SLOW_TICK_SECONDS = 0.11;

  /** An update that is due this share of a tick after it still goes in that tick. */
  private static final double EARLY_SHARE = 0.05;

  /** A delay shrinks only after this long, so that clients have heard of it by then. */
  private static final double NOTICE_SECONDS = 0.25;

  /** Ticks that jitter must not get many updates for being out of step. */
  private static final double ALIGNING_SECONDS = 1;

  /** A measured pace is sent again once it is quicker by this share. A slower one cannot wait. */
  private static final double PACE_TOLERANCE = 0.1;

  private final SentTransform sent;
  private final Actor actor;
  private final World world;
  private final Timing timing;
  private final Cadence cadence = new Cadence();
  private final ExtraDelay extraDelay = new ExtraDelay();
  final double begunAt;
  private final boolean begunAmongTicks;

  private double firstTickAt = Double.NaN;
  private double tickedAt = Double.NaN;
  private double previousTickAt = Double.NaN;

  /** A move between two ticks belongs to the next, whose time is not known yet. */
  private boolean movedBetweenTicks;

  /** The tick of the last start, and the time between updates then. */
  private double startedInTick = Double.NEGATIVE_INFINITY;

  private double periodAtStart;

  /** The tick of the last stop, and the time of the stop before it. */
  private double stoppedInTick;

  private double earlierStop;

  /** A placed actor costs nothing until it changes, so its pace waits for its first move. */
  private boolean sendsPace;

  private double sentPeriod;
  private double alignedAt = Double.NEGATIVE_INFINITY;

  public Publisher(SentTransform sent, Actor actor) {
    this.sent = sent;
    this.actor = actor;
    world = actor.world();
    timing = world.timing();
    begunAt = world.serverTime();
    begunAmongTicks = timing.isTickingActors();
    sendsPace = timing.lookedAt(actor) < 0;
    if (sendsPace) {
      keepPace();
    }
  }

  /** Whether no client can have seen it yet, and it is still in its first tick. */
  public boolean isNew() {
    return (Double.isNaN(firstTickAt) || (firstTickAt == world.serverTime() && world.isInTick()))
        && timing.lookedAt(actor) < 0;
  }

  /** Whether a new one's move is its first step, and no longer the work of what spawned it. */
  public boolean isStepping() {
    return !begunAmongTicks && timing.isTickingActors();
  }

  public void onMove() {
    double now = world.serverTime();
    if (!world.isInTick()) {
      movedBetweenTicks = true;
    } else if (!cadence.hasMovedIn(now)) {
      cadence.onMove(now, tickBefore(now));
      if (cadence.wasLate && !sent.isMoving() && timing.lookedAt(actor) >= stoppedInTick) {
        keepToldRest(now);
      }
      publishMove(now);
    }
  }

  /**
   * Clients were told that it had stopped, and draw it so until they hear otherwise. Shots are
   * judged by its path, which therefore keeps the rest for as far as a view can have come by then.
   */
  private void keepToldRest(double now) {
    actor.forceNetUpdate();
    double drawnUntil = now - sent.interval();
    if (drawnUntil > cadence.beganAt + timing.serverTick() / 2 && sent.interval() > 0) {
      cadence.restUntil(drawnUntil);
    }
  }

  /** Takes a sample with its time. */
  public void onDated(double sampleTime, boolean moved) {
    double now = world.serverTime();
    // Between two ticks, the present lies up to a tick after the server's time.
    double time = Math.min(sampleTime, world.isInTick() ? now : now + timing.serverTick());
    cadence.onDated(time, moved, now, tickBefore(now));
    if (moved) {
      publishMove(now);
    } else if (sent.isMoving() && time > cadence.sampledAt) {
      stop();
    }
  }

  private double tickBefore(double now) {
    double before = tickedAt == now ? previousTickAt : tickedAt;
    return Double.isNaN(before) ? now - timing.serverTick() : before;
  }

  private void publishMove(double now) {
    if (!sent.isMoving()) {
      // If no update has told of the last spell, the next one must cover both.
      boolean untold =
          timing.lookedAt(actor) < startedInTick
              && now - startedInTick <= Math.max(periodAtStart, timing.updatePeriod(actor));
      if (cadence.continues || untold) {
        sent.undoStop(earlierStop);
      } else {
        sent.start(cadence.beganAt);
        startedInTick = now;
        periodAtStart = timing.updatePeriod(actor);
      }
    }
    // A dormant one is about to be flushed, and its pace can go along.
    if (!sendsPace || actor.isDormant()) {
      sendsPace = true;
      keepPace();
    }
    dateSample(now);
    if (actor.isDormant()) {
      // No update will follow to say so.
      stop();
    } else if (canUpdateInStep()) {
      alignUpdates(now);
    }
  }

  /** Whether every update could go in the tick of a step. */
  private boolean canUpdateInStep() {
    double tick = timing.serverTick();
    double period = timing.updatePeriod(actor);
    return period > tick
        && cadence.isOnTicks(tick)
        && Math.abs(Math.IEEEremainder(period, cadence.gap())) < EARLY_SHARE * tick;
  }

  /** A forced update starts the period afresh. Out of step, each would bring an old sample. */
  private void alignUpdates(double now) {
    double lookedAt = timing.lookedAt(actor);
    if (lookedAt > cadence.beganAt + timing.serverTick() / 2
        && now - alignedAt >= ALIGNING_SECONDS) {
      alignedAt = now;
      actor.forceNetUpdate();
    }
  }

  private void dateSample(double now) {
    boolean newInEachUpdate = timing.updatePeriod(actor) + timing.serverTick() / 2 >= cadence.gap();
    // A slow one must be heard of in each period, even if it is found where it last was.
    if (newInEachUpdate && sent.delay() == 0) {
      sent.setSampleAge(now - cadence.sampledAt);
    } else {
      sent.setSampleTime(cadence.sampledAt);
    }
  }

  private void stop() {
    earlierStop = sent.stoppedAt();
    stoppedInTick = world.serverTime();
    sent.stop(cadence.sampledAt);
  }

  public void tick() {
    double now = world.serverTime();
    if (now != tickedAt) {
      previousTickAt = tickedAt;
      tickedAt = now;
      firstTickAt = Double.isNaN(firstTickAt) ? now : firstTickAt;
      cadence.onTick(now - tickBefore(now));
    }
    if (movedBetweenTicks && world.isInTick()) {
      movedBetweenTicks = false;
      onMove();
    }
    if (sent.isMoving()) {
      followMotion(now);
    }
    if (sendsPace && actor.isDormant()) {
      keepPaceAsleep();
    } else if (sendsPace && keepPace()) {
      // A client must hear of a slower pace before it runs out of samples.
      actor.forceNetUpdate();
    }
  }

  /** A view takes a moment to make room for a new rate, which it would not have as this wakes. */
  private void keepPaceAsleep() {
    if (timing.updatePeriod(actor) != sentPeriod) {
      keepPace();
      actor.flushDormancy();
    }
  }

  private void followMotion(double now) {
    if (actor.isDormant()) {
      stop();
      actor.flushDormancy();
    } else if (!cadence.hasMovedIn(now) && cadence.hasStopped(now, now - tickBefore(now))) {
      stop();
    } else {
      dateSample(now);
    }
  }

  /** Returns whether the extra delay has changed. */
  private boolean keepPace() {
    double tick = timing.serverTick();
    double period = timing.updatePeriod(actor);
    sent.setFullRateDistance((float) timing.fullRateDistance(actor));
    double interval = intervalAt(period, tick);
    double known = sent.interval();
    if (period == sentPeriod
        && SentTransform.rounded(interval) <= known
        && SentTransform.rounded(interval) >= (1 - PACE_TOLERANCE) * known) {
      return false;
    }
    sentPeriod = period;
    boolean slow =
        tick > SLOW_TICK_SECONDS
            || Math.max(period, cadence.gap()) > Math.max(SLOW_SECONDS, 1.5 * tick);
    double delay = SentTransform.rounded(slow ? interval : 0);
    boolean changes = delay != sent.delay();
    rampTo(delay, interval);
    return changes;
  }

  /** The usual time between its samples on a client. */
  private double intervalAt(double period, double tick) {
    double slowTick = tick > SLOW_TICK_SECONDS ? tick : 0;
    if (period == 0 && cadence.gap() == 0) {
      return slowTick;
    }
    // A period lasts whole ticks, and an update may just miss a sample and bring the one before it.
    double ticksOfPeriod = tick > 0 ? Math.ceil(period / tick - EARLY_SHARE) * tick : period;
    double missed = canUpdateInStep() ? 0 : Math.max(0, cadence.gap() - tick);
    double longest = Math.max(Math.max(period, cadence.gap()), ticksOfPeriod + missed);
    return Math.max(longest + cadence.age(), slowTick);
  }

  private void rampTo(double delay, double interval) {
    double now = world.serverTime();
    double present = extraDelay.at(now);
    if (isNew()) {
      sent.setPace(interval, delay, delay, 0);
    } else if (delay == sent.delay()
        || (delay < present && sent.delay() < present && sent.delayBefore() > sent.delay())) {
      // One that is shrinking already goes on as it was, to another end.
      sent.setPace(interval, sent.delayBefore(), delay, sent.pacedAt());
    } else if (delay < present) {
      sent.setPace(interval, extraDelay.at(now + NOTICE_SECONDS), delay, now + NOTICE_SECONDS);
    } else {
      // While a delay grows the transform stands, which must be at its newest sample.
      double begin = sent.isMoving() ? Math.min(now, cadence.sampledAt) : now;
      sent.setPace(interval, extraDelay.at(begin), delay, begin);
    }
    extraDelay.follow(sent, now);
  }
}
