package dev.ghostline.gameplay.interpolation;

import dev.ghostline.Actor;
import dev.ghostline.Timing;
import dev.ghostline.gameplay.internal.ExtraDelay;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.Track;
import dev.ghostline.gameplay.internal.TransformCore;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Draws one transform on a client: its track at its own time, and what is left of a handover. */
final class Playback {
  /**
   * A prediction is ahead of the view by about twice the delay. Giving that up over four times the
   * delay never halves a speed.
   */
  private static final double HANDOVER_DELAYS = 4;

  private static final double SHORTEST_HANDOVER_SECONDS = 0.2;

  /** For the few ticks that a spawn may wait. */
  private static final double SETTING_OFF_SECONDS = 0.1;

  final Track track = new Track();
  private final TransformCore core;
  private final ViewClock clock;
  private final Timing timing;
  private final Actor actor;
  private int arrivals;

  /**
   * What each frame needs of the last update. Most transforms are not drawn in a given frame, and
   * with these at hand such a frame reads no other object of theirs.
   */
  private double interval;

  private double awaitedAfter = Double.NaN;
  private boolean mayLag;

  /** The moment of the track that is drawn, and the view time for which that was found. */
  private double time = Double.NEGATIVE_INFINITY;

  private double viewTime = Double.NaN;

  private double distanceDelay = Double.NaN;

  private final Vector3f offset = new Vector3f();
  private final Quaternionf turn = new Quaternionf();
  private final Quaternionf scratch = new Quaternionf();
  private double handoverEnd = Double.NEGATIVE_INFINITY;
  private double handoverSeconds;

  /** When the server ended it; infinite while it lives. */
  double endsAt = Double.POSITIVE_INFINITY;

  Playback(TransformCore core, Actor actor) {
    this.core = core;
    this.actor = actor;
    clock = ViewClock.of(actor.world());
    timing = actor.world().timing();
  }

  void onUpdate(boolean startsAfresh) {
    // Nothing is known of the way that a placed actor took while it was out of range.
    // But its first move, which also arrives as a spawn, starts where the level has it.
    boolean setsOff =
        arrivals == 0
            && actor.updateTime() - core.sent.startedAt()
                < SETTING_OFF_SECONDS + core.sent.interval();
    int arrivalsBefore = arrivals;
    arrivals = timing.arrivals(actor);
    boolean returns = arrivals != arrivalsBefore && !setsOff;
    if (startsAfresh || returns) {
      track.clear();
      handoverEnd = Double.NEGATIVE_INFINITY;
    }
    track.add(core.sent, core.teleports, actor.updateTime(), timing.serverTick());
    core.jumpsAt = track.jumpedAt();
    interval = core.sent.interval();
    awaitedAfter = track.expectsMore() ? track.newestTime() : Double.NaN;
    mayLag |= track.hasExtraDelay() || Float.isFinite(core.sent.fullRateDistance());
  }

  /** The moment of server time that it shows. That never goes back. */
  double time() {
    double view = clock.time();
    if (view != viewTime) {
      followDistance(view - viewTime);
      viewTime = view;
      time = Math.max(time, view - extraDelay());
    }
    return time;
  }

  private double extraDelay() {
    return mayLag ? track.extraDelayAt(viewTime) + distanceDelay : 0;
  }

  private void followDistance(double elapsed) {
    Vector3fc eye = clock.eye();
    double wanted =
        eye == null || !mayLag
            ? 0
            : ExtraDelay.ofDistance(
                core.sent, eye.distance(core.place.position), timing.serverTick());
    distanceDelay =
        Double.isNaN(distanceDelay)
            ? wanted
            : Math.max(wanted, distanceDelay - ExtraDelay.CATCH_UP * elapsed);
  }

  /** Tells the clock how far behind it must be for this frame to lie between two samples. */
  void report() {
    time();
    if (isSlow()) {
      return;
    }

    clock.needInterval(interval);
    if (!Double.isNaN(awaitedAfter) && !hasLapsed()) {
      clock.needSample(awaitedAfter + extraDelay());
    }
  }

  /** Whether the server is known to have sent none when one was due, as for one out of range. */
  private boolean hasLapsed() {
    double dueAt = awaitedAfter + interval + distanceDelay + timing.serverTick() / 2;
    return timing.heardUntil() > dueAt && actor.world().unchangedUntil(actor) > dueAt;
  }

  boolean isSlow() {
    return mayLag && track.extraDelayAt(Double.POSITIVE_INFINITY) > 0;
  }

  void draw(double maxExtrapolation, Vector3f velocity) {
    Placement place = core.place;
    double at = time();
    // The clock's wait must not keep it out on a guess for as long as the silence lasts.
    at += at >= track.newestTime() ? clock.waited() : 0;
    track.sample(at, Double.isFinite(endsAt) ? 0 : maxExtrapolation, place);
    track.velocity(velocity);
    if (viewTime < handoverEnd) {
      float left = (float) ((handoverEnd - viewTime) / handoverSeconds);
      place.position.fma(left, offset);
      place.rotation.premul(scratch.identity().nlerp(turn, left));
      velocity.fma((float) (-1 / handoverSeconds), offset);
    }
  }

  /** Goes on from where its owner last drew it, and glides onto the track. */
  void takeOver(double maxExtrapolation, Vector3f velocity) {
    Placement place = core.place;
    offset.set(place.position);
    turn.set(place.rotation);
    handoverEnd = Double.NEGATIVE_INFINITY;
    // That was a frame ago, and this frame must not stand still.
    offset.fma((float) clock.frameSeconds(), velocity);
    draw(maxExtrapolation, velocity);
    offset.sub(place.position);
    turn.mul(place.rotation.invert(scratch));
    handoverSeconds =
        Math.max(SHORTEST_HANDOVER_SECONDS, HANDOVER_DELAYS * (clock.delay() + extraDelay()));
    handoverEnd = viewTime + handoverSeconds;
  }
}
