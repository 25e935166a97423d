package dev.ghostline.gameplay.interpolation;

import dev.ghostline.Actor;
import org.jspecify.annotations.Nullable;

/**
 * A number of the game's own, such as an aim's pitch, as of the {@link ViewClock}. Give it each
 * replicated value from {@code onRep} or {@code onUpdated}. Game thread.
 */
public final class InterpolatedFloat {
  private static final float TURN = (float) (2 * Math.PI);

  private final Timeline timeline = new Timeline(1);
  private final boolean angle;
  private @Nullable ViewClock clock;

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
    timeline.setMaxExtrapolation(seconds);
  }

  /** Adds the value that an actor's latest update brought. One that is not finite is skipped. */
  public void add(Actor source, float value) {
    add(source, value, false);
  }

  private void add(Actor source, float value, boolean jump) {
    clock = ViewClock.of(source.world());
    if (Float.isFinite(value) && timeline.add(clock, source.updateTime(), jump, false)) {
      timeline.put(0, value);
    }
  }

  /** Adds a value that is to be reached at a stroke, when its time comes. */
  public void jump(Actor source, float value) {
    add(source, value, true);
  }

  /** The value to draw in this tick; 0 until one has been added. */
  public float get() {
    if (clock == null) {
      return 0;
    }
    timeline.seek(clock.time());
    if (!angle) {
      return timeline.value(0);
    }
    return wrap(timeline.from(0) + wrap(timeline.to(0) - timeline.from(0)) * timeline.blend());
  }

  private static float wrap(float radians) {
    return radians - TURN * (float) Math.rint(radians / TURN);
  }
}
