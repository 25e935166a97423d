package dev.ghostline.gameplay.interpolation;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.Timing;
import dev.ghostline.gameplay.internal.Attachment;
import dev.ghostline.gameplay.internal.ExtraDelay;
import dev.ghostline.gameplay.internal.Links;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.SentTransform;
import dev.ghostline.gameplay.internal.Track;
import dev.ghostline.gameplay.internal.TransformCore;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Draws one transform on a client: its track at its own time, unless the client itself sets it. */
final class Playback {
  /** For the few ticks that a spawn may wait. */
  private static final double SETTING_OFF_SECONDS = 0.1;

  final Track track = new Track();
  private final NetTransform transform;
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

  /** The local time of the frame for which the place was drawn. */
  private double drawnAt = Double.NaN;

  /** Whether the place that was last drawn followed from others. Its velocity is then measured. */
  boolean followedOthers;

  /** Whether this client sets it, as its owner or by prediction, and does not interpolate it. */
  boolean isSetHere;

  private boolean wasDriven;

  /** How many teleports had arrived when it was last set here. */
  private int teleportsWhenSet;

  private final Handover handover = new Handover();

  /** When the server ended it; infinite while it lives. */
  double endsAt = Double.POSITIVE_INFINITY;

  Playback(NetTransform transform) {
    this.transform = transform;
    core = TransformCore.of(transform);
    actor = transform.actor();
    sent = core.sent;
    placedOn = core.parent;
    clock = ViewClock.of(actor.world());
    timing = actor.world().timing();
  }

  void takeFirstUpdate() {
    Links.set(core, null);
    takeUpdate();
    core.adoptSent();
  }

  void takeUpdate() {
    int teleports = transform.teleports();
    // What predicts it follows a teleport by itself, unless it is to stop.
    boolean overrules =
        isSetHere && teleports != core.teleports && (core.driver == null || core.sent.isHeld());
    core.teleports = teleports;
    extendTrack(teleports, overrules);
    drawnAt = Double.NaN;
    if (overrules) {
      resume();
    } else if (isSetHere) {
      core.sent.readScale(core.place);
    }
  }

  private void extendTrack(int teleports, boolean startsAfresh) {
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
      handover.cancel();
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
  private boolean followsOthers() {
    return track.needsParentsAt(time()) || (core.headStart != null && core.headStart.isInUse());
  }

  /** Where it is drawn at a view time, as far as its updates tell by now. */
  void find(double atViewTime, Placement into) {
    double delay = clock.time() - time();
    track.find(atViewTime - delay, atViewTime, transform.maxExtrapolation, clock.view, into);
  }

  /** The moment of server time that it shows. That never goes back. */
  double time() {
    double view = clock.time();
    if (view != viewTime) {
      // The view goes back with a seek or a transfer. Only a placed actor lives on, and follows.
      time = view < viewTime && !transform.lifetime.isCutShort ? Double.NEGATIVE_INFINITY : time;
      followDistance(view);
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

  private void followDistance(double view) {
    Vector3fc eye = clock.eye();
    double wanted = 0;
    boolean jumps = Double.isNaN(distanceDelay);
    if (eye != null && mayLag) {
      Vector3fc at = core.place.position;
      double undelayed = view - track.extraDelayAt(view);
      double teleport = track.teleportedAt();
      boolean lands = time < teleport && teleport <= undelayed && !track.needsParentsAt(undelayed);
      if (lands) {
        // The server judges shots by the new distance from here on, and the jump hides the change.
        track.sample(undelayed, 0, clock.scratch);
        at = clock.scratch.position;
      }
      wanted = ExtraDelay.ofDistance(sent, eye.distance(at), timing.serverTick());
      jumps |= lands && undelayed - wanted >= teleport;
    }
    double shrunk = distanceDelay - ExtraDelay.CATCH_UP * Math.max(0, view - viewTime);
    distanceDelay = jumps ? wanted : Math.max(wanted, shrunk);
  }

  void tick() {
    endOwnersSay();
    report();
  }

  /** Tells the clock how far behind it must be for this frame to lie between two samples. */
  private void report() {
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

  /** Brings the place up to date, or returns false if this client sets it. */
  boolean draw() {
    endOwnersSay();
    if (!isSetHere && (followedOthers || drawnAt != timing.localTime())) {
      drawnAt = timing.localTime();
      followedOthers = followsOthers();
      drawTrack(transform.maxExtrapolation);
      if (!followedOthers) {
        transform.speedometer.restartAt(core.place.position);
      }
    }
    return !isSetHere;
  }

  /** Leaves the velocity alone if it {@link #followsOthers}. */
  private void drawTrack(double maxExtrapolation) {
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
    handover.endAtTeleport(track.teleportedAt(), time);
    handover.shift(place, viewTime);
    if (!followsOthers()) {
      track.velocity(transform.speedometer.velocity);
      handover.addVelocity(transform.speedometer.velocity, viewTime);
    }
  }

  void onSetHere() {
    isSetHere = true;
    wasDriven = core.driver != null;
    teleportsWhenSet = core.teleports;
  }

  /** Goes back to the track, once the owner or the movement that set it is gone. */
  private void endOwnersSay() {
    if (isSetHere
        && !transform.lifetime.isCutShort
        && (wasDriven ? core.driver == null : !transform.isLocallyOwned())) {
      resume();
      if (teleportsWhenSet == core.teleports) {
        // It has been shown beyond a teleport that the view has yet to reach, and waits there.
        time = Math.max(time(), track.teleportedAt());
      }
      handover.leave(core.place, transform.speedometer.velocity, clock.frameSeconds());
      drawTrack(transform.maxExtrapolation);
      handover.aimAt(core.place, time, viewTime, clock.delay() + extraDelay());
    }
  }

  private void resume() {
    isSetHere = false;
    drawnAt = Double.NaN;
    Links.set(core, null);
  }

  /** Lets it fly on to where the server ended it, or returns false if it is on no track. */
  boolean fadeOut(EndReason reason) {
    if (isSetHere || track.isEmpty()) {
      return false;
    }
    // The tick that takes it out of sight may have moved it, which this client is not told.
    double unseen = reason == EndReason.DESTROYED ? 0 : timing.serverTick();
    endsAt = track.endBy(actor.world().unchangedUntil(actor) - unseen);
    return true;
  }

  /** Leaves a torn-off copy at the server's last place. */
  void settle() {
    if (core.sent.isLinked()) {
      drawTrack(0);
      core.link(null, /* held= */ false);
    } else {
      core.adoptSent();
    }
  }
}
