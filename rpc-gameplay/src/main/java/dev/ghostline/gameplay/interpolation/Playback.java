package dev.ghostline.gameplay.interpolation;

import dev.ghostline.Actor;
import dev.ghostline.Timing;
import dev.ghostline.gameplay.internal.Attachment;
import dev.ghostline.gameplay.internal.ExtraDelay;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.SentTransform;
import dev.ghostline.gameplay.internal.Track;
import dev.ghostline.gameplay.internal.TransformCore;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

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
   * What the last update came in: the transform's own stream, or that of its place in the world.
   */
  private SentTransform sent;

  /** The parent that the level gave a placed actor here. It counts until the server names one. */
  private @Nullable TransformCore placedOn;

  private int parentTeleports;
  private int carriedJumps;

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
    sent = core.sent;
    placedOn = core.parent;
    clock = ViewClock.of(actor.world());
    timing = actor.world().timing();
  }

  void onUpdate(int teleports, boolean startsAfresh) {
    Attachment attachment = core.sent.isLinked() ? actor.component(Attachment.class) : null;
    placedOn = core.sent.isLinked() && attachment == null ? placedOn : null;
    TransformCore parent = placedOn;
    if (core.sent.isLinked() && placedOn == null) {
      if (attachment == null || (attachment.parent() == null && !attachment.sendsPlace())) {
        // The parent is still on its way, or what replaces it is.
        return;
      }
      parent = choose(attachment);
    } else {
      sent = core.sent;
    }
    // Nothing is known of the way that a placed actor took while it was out of range.
    // But its first move, which also arrives as a spawn, starts where the level has it.
    boolean setsOff =
        arrivals == 0
            && actor.updateTime() - sent.startedAt() < SETTING_OFF_SECONDS + sent.interval();
    int arrivalsBefore = arrivals;
    arrivals = timing.arrivals(actor);
    boolean returns = arrivals != arrivalsBefore && !setsOff;
    if (startsAfresh || returns) {
      track.clear();
      handoverEnd = Double.NEGATIVE_INFINITY;
    }
    track.add(
        sent,
        parent,
        teleports + carriedJumps,
        actor.updateTime(),
        timing.serverTick(),
        clock.scratch);
    core.jumpsAt = track.jumpedAt();
    interval = sent.interval();
    awaitedAfter = track.expectsMore() ? track.newestTime() : Double.NaN;
    mayLag |= track.hasExtraDelay() || Float.isFinite(sent.fullRateDistance());
  }

  /** The parent of its last update, if this client has that. */
  @Nullable TransformCore newestParent() {
    Attachment attachment = actor.component(Attachment.class);
    if (attachment != null) {
      return attachment.parent();
    }
    return placedOn == null || placedOn.holder.isDestroyed() ? null : placedOn;
  }

  /** Picks the stream of a transform that has a parent, and returns what that is relative to. */
  private @Nullable TransformCore choose(Attachment attachment) {
    if (!attachment.sendsPlace()) {
      sent = core.sent;
      return attachment.parent();
    }
    carriedJumps +=
        sent == attachment.inWorld && parentTeleports != attachment.parentTeleports() ? 1 : 0;
    parentTeleports = attachment.parentTeleports();
    sent = attachment.inWorld;
    return null;
  }

  /** Whether the view has reached its first place. */
  boolean hasBegun() {
    return !track.isEmpty()
        && (core.headStart == null ? time() >= track.beginsAt() : !isPlayedByStandIn());
  }

  /** Whether its first place is no later than another's, which may have moved in its first tick. */
  boolean cameWith(Playback other) {
    return !track.isEmpty()
        && core.headStart == null
        && track.beginsAt() <= other.track.beginsAt() + 1.5 * timing.serverTick();
  }

  /** Whether a predicted spawn's stand-in has shown all that there is of it so far. */
  boolean isPlayedByStandIn() {
    return core.headStart != null
        && core.headStart.hasPlayed(Math.min(time(), endsAt) - track.beginsAt());
  }

  /** As {@link #time}, but later for as long as it has a head start. */
  double shownTime() {
    return time() + (core.headStart == null ? 0 : core.headStart.lead(time - track.beginsAt()));
  }

  /** Whether its place follows from another's, which may move again within this frame. */
  boolean followsOthers() {
    return track.needsParentsAt(time()) || (core.headStart != null && core.headStart.isInUse());
  }

  /** Where it is drawn at a view time, as far as its updates tell by now. */
  void find(double atViewTime, double maxExtrapolation, Placement into) {
    double delay = clock.time() - time();
    track.find(atViewTime - delay, atViewTime, maxExtrapolation, clock.view, into);
  }

  /** The moment of server time that it shows. That never goes back. */
  double time() {
    double view = clock.time();
    if (view != viewTime) {
      // The view goes back only when a replay seeks, which a placed actor outlives.
      time = view < viewTime ? Double.NEGATIVE_INFINITY : time;
      followDistance(Math.max(0, view - viewTime));
      viewTime = view;
      time = Math.max(time, view - extraDelay());
    }
    double lead = clock.leadOf(core);
    if (lead > 0) {
      time = Math.max(time, view + lead - extraDelay());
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
            : ExtraDelay.ofDistance(sent, eye.distance(core.place.position), timing.serverTick());
    distanceDelay =
        Double.isNaN(distanceDelay)
            ? wanted
            : Math.max(wanted, distanceDelay - ExtraDelay.CATCH_UP * elapsed);
  }

  /** Tells the clock how far behind it must be for this frame to lie between two samples. */
  void report() {
    time();
    if (core.headStart != null && !track.isEmpty()) {
      // The lead is measured when it is first asked for, and the game may never draw it.
      shownTime();
    }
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

  /** Leaves the velocity alone if it {@link #followsOthers}. */
  void draw(double maxExtrapolation, Vector3f velocity) {
    if (track.isEmpty()) {
      return;
    }
    Placement place = core.place;
    double at = time();
    // The clock's wait must not keep it out on a guess for as long as the silence lasts.
    at += at >= track.newestTime() ? clock.waited() : 0;
    track.find(at, viewTime, Double.isFinite(endsAt) ? 0 : maxExtrapolation, clock.view, place);
    if (core.headStart != null && core.headStart.isInUse()) {
      if (shownTime() < endsAt) {
        core.headStart.advance(time - track.beginsAt(), place);
      } else {
        track.find(endsAt, viewTime, 0, clock.view, place);
      }
    }
    if (viewTime < handoverEnd) {
      float left = (float) ((handoverEnd - viewTime) / handoverSeconds);
      place.position.fma(left, offset);
      place.rotation.premul(scratch.identity().nlerp(turn, left));
    }
    if (!followsOthers()) {
      track.velocity(velocity);
      velocity.fma(viewTime < handoverEnd ? (float) (-1 / handoverSeconds) : 0, offset);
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
