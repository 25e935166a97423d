package dev.ghostline.gameplay.interpolation;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.gameplay.internal.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * A number of the game's own, such as an aim's pitch, as of the {@link ViewClock}, or of its
 * actor's {@link NetTransform} if that is drawn later. Give it each replicated value from {@code
 * onRep} or {@code onUpdated}. Game thread.
 */
public final class InterpolatedFloat {
  private static final float TURN = (float) (2 * Math.PI);

  /** The learnt time between changes rises by this factor at most, so a lost one hardly counts. */
  private static final double INTERVAL_GROWTH = 1.1;

  /** A gap of more than this many intervals, and of a quarter second, held a rest. */
  private static final int MOST_MISSED = 3;

  private static final double LONGEST_LOSS_SECONDS = 0.25;

  private final Timeline timeline = new Timeline(1);
  private final boolean angle;
  private @Nullable Actor source;
  private @Nullable ViewClock clock;
  private @Nullable NetTransform transform;
  private double maxExtrapolation;
  private double interval = Double.POSITIVE_INFINITY;

  /** Until when the server is known to have had no newer value. */
  private double unchangedUntil;

  private int timeJumps;

  private InterpolatedFloat(boolean angle) {
    this.angle = angle;
  }

  /** One that moves in a straight line from each value to the next. */
  public static InterpolatedFloat linear() {
    return new InterpolatedFloat(false);
  }

  /** One in radians, which takes the shorter way round and reads from -π to π. */
  public static InterpolatedFloat angle() {
    return new InterpolatedFloat(true);
  }

  /** Lets it run on for up to this long when updates are late. By default it waits. */
  public void setMaxExtrapolation(double seconds) {
    maxExtrapolation = Timeline.checkExtrapolation(seconds);
  }

  /** Adds the value that an actor's latest update brought. One that is not finite is skipped. */
  public void add(Actor source, float value) {
    add(source, value, false);
  }

  private void add(Actor actor, float value, boolean jump) {
    source = actor;
    clock = ViewClock.of(actor.world());
    transform = actor.component(NetTransform.class);
    followTimeJumps(clock);
    double time = actor.updateTime();
    if (!Float.isFinite(value) || (!timeline.isEmpty() && time < timeline.newestTime())) {
      return;
    }
    if (!timeline.isEmpty() && time > timeline.newestTime()) {
      bridgeTo(time, clock, actor.world().timing().serverTick());
    }
    timeline.add(time, jump);
    timeline.put(0, value);
  }

  /** It may outlive a replay's jump or a transfer. Its value holds until another is added. */
  private void followTimeJumps(ViewClock viewClock) {
    Actor actor = requireNonNull(source);
    if (timeJumps != viewClock.followTimeJumps() && !timeline.isEmpty()) {
      float newest = timeline.newest(0);
      timeline.clear();
      timeline.add(actor.updateTime(), true);
      timeline.put(0, newest);
    }
    // An actor that has ended has a time from before the jump, so the next one dates it again.
    timeJumps = actor.isDestroyed() ? timeJumps : viewClock.followTimeJumps();
  }

  /** A property does not say when it began to change. After a rest, that was one update ago. */
  private void bridgeTo(double time, ViewClock viewClock, double tickSeconds) {
    double gap = time - timeline.newestTime();
    double known = transform == null ? 0 : transform.interval();
    boolean rested = hasRested() || gap > Math.max(LONGEST_LOSS_SECONDS, MOST_MISSED * interval);
    double step = Math.max(known, Double.isFinite(interval) ? interval : tickSeconds);
    interval = Math.min(gap, interval * INTERVAL_GROWTH);
    if (rested && gap > 1.5 * step) {
      timeline.holdUntil(time - step);
    }
    if (transform == null || !transform.speaksForItself()) {
      viewClock.needInterval(tickSeconds);
      // The frame before this one was the last to lack it.
      viewClock.needSample(timeline.newestTime() + viewClock.frameSeconds());
    }
  }

  /** Whether the server has had nothing new for longer than the value takes to change. */
  private boolean hasRested() {
    return unchangedUntil - timeline.newestTime() > 1.5 * interval;
  }

  /** Adds a value that is to be reached at a stroke, when its time comes. */
  public void jump(Actor source, float value) {
    add(source, value, true);
  }

  /** The value to draw in this tick; 0 until one has been added. */
  public float get() {
    if (source == null || clock == null || timeline.isEmpty()) {
      return 0;
    }
    followTimeJumps(clock);
    unchangedUntil = source.world().unchangedUntil(source);
    double time = transform == null ? clock.time() : transform.interpolationTime();
    time += time >= timeline.newestTime() ? clock.waited() : 0;
    timeline.seek(time, hasRested() ? 0 : maxExtrapolation);
    if (!angle) {
      return timeline.value(0);
    }
    return wrap(timeline.from(0) + wrap(timeline.to(0) - timeline.from(0)) * timeline.blend());
  }

  private static float wrap(float radians) {
    return radians - TURN * (float) Math.rint(radians / TURN);
  }
}
