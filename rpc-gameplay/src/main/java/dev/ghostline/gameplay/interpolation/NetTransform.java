package dev.ghostline.gameplay.interpolation;

import dev.ghostline.EndReason;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.gameplay.internal.Attachment;
import dev.ghostline.gameplay.internal.Format;
import dev.ghostline.gameplay.internal.Links;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.Timeline;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.internal.Triple;
import dev.ghostline.net.Registration;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * An actor's position, rotation and scale. The server sets them, which also places the actor for
 * relevancy, and clients read them as of the {@link ViewClock}. An owner's client may set them too,
 * and then sees its own. Game thread.
 *
 * <p>The vectors and quaternions that it returns are its own, and change with it.
 */
@NetClass(brings = Attachment.class)
@UseMarshalers(Triple.Wire.class)
public final class NetTransform extends TransformCore.Holder {
  @Saved(false)
  @Replicated
  final Triple sentPosition = core.sent.position;

  @Saved(false)
  @Replicated
  final Quaternionf sentRotation = core.sent.rotation;

  @Saved(false)
  @Replicated
  final Triple sentScale = core.sent.scale;

  @Saved(false)
  @Replicated
  final Triple sentTimes = core.sent.times;

  @Saved(false)
  @Replicated
  final Triple sentSettings = core.sent.settings;

  @Saved(false)
  @Replicated
  int teleports;

  @Saved(false)
  @Replicated(condition = Condition.INITIAL_ONLY)
  final Triple sentOrigin = core.sent.origin;

  final Lifetime lifetime = new Lifetime(this);
  final Speedometer speedometer = new Speedometer();
  double maxExtrapolation = 0.1;

  private final Placement place = core.place;
  private final Format format = core.format;

  /** On a client, from the first update on. */
  @Nullable Playback playback;

  NetTransform() {}

  /** Where it is in this tick. */
  public Vector3fc position() {
    draw();
    return place.position;
  }

  /** How it is turned in this tick. */
  public Quaternionfc rotation() {
    draw();
    return place.rotation;
  }

  /** Its size along each axis in this tick; 1 unless it was set. */
  public Vector3fc scale() {
    draw();
    return place.scale;
  }

  /** How fast {@link #position} changes, per second. Where it is set, as of its last tick. */
  public Vector3fc velocity() {
    draw();
    return speedometer.velocity;
  }

  /** How often it has been teleported. A client counts one as it arrives, before it is shown. */
  public int teleports() {
    return teleports;
  }

  /**
   * The server time that it shows in this tick. That is the view clock's, or earlier if its updates
   * are slow. Where it is set, it is the present.
   */
  public double time() {
    return playback != null && playback.isSetHere ? world().serverTime() : interpolationTime();
  }

  double interpolationTime() {
    adoptIfTornOff();
    return playback == null ? ViewClock.of(world()).time() : playback.shownTime();
  }

  /** Whether the clock already knows what its actor's updates need, or need not wait for them. */
  boolean speaksForItself() {
    return playback != null && (playback.isSlow() || core.sent.isMoving());
  }

  double interval() {
    return core.sent.interval();
  }

  /**
   * Whether to draw it: from when the view reaches its first place until it reaches its end. So on
   * a client that begins a moment after {@code beginPlay}, and lasts a moment beyond {@code
   * endPlay}, while it still moves. Where it is set, it is shown between the two.
   */
  public boolean isShown() {
    adoptIfTornOff();
    return lifetime.isShown();
  }

  /**
   * Listens for the view to reach its end, which is where a rocket explodes. It is also hidden when
   * it leaves this client's range, and at a travel: the actor's {@code endPlay} tells which. The
   * listener runs once, after the actors of that tick, unless the world closes first.
   */
  public Registration onHidden(Runnable listener) {
    return at(Double.POSITIVE_INFINITY, listener);
  }

  /**
   * As {@link ViewClock#at}, but by this transform's {@link #time}, and at the latest at its end.
   */
  public Registration at(double serverTime, Runnable action) {
    return ViewClock.of(world()).stage.cue(this, serverTime, action);
  }

  /** Sets for how long a client lets it run on when updates are late; 0.1 s by default. */
  public void setMaxExtrapolation(double seconds) {
    maxExtrapolation = Timeline.checkExtrapolation(seconds);
  }

  /**
   * Sets the steps in which its position travels; 0.002 by default. The server's choice counts.
   *
   * @throws IllegalArgumentException unless it is 0.000001 to 1,000
   */
  public void setPrecision(double precision) {
    Format.checkPrecision(precision);
    if (core.isSource()) {
      format.checkSendable(actor(), core.own().position, (float) (1 / precision));
      core.setStepsPerUnit((float) (1 / precision));
    }
  }

  /**
   * Has {@link #set} refuse a position that is further than this from 0 along an axis. By default
   * that is 2<sup>52</sup> steps. A wider range costs no bytes.
   *
   * @throws IllegalArgumentException if it is not positive, or the transform is outside it
   */
  public void setRange(double range) {
    format.setRange(actor(), core.own().position, range);
  }

  /** Leaves out of the updates what a 2D game lacks. The server's choice counts. */
  public void setAxes(Axes axes) {
    format.leftOut =
        switch (axes) {
          case XYZ -> -1;
          case XY -> 2;
          case XZ -> 1;
        };
    if (core.isSource()) {
      core.publish(Double.NaN, false);
    }
  }

  /**
   * Moves it, on the server or before its actor's {@code beginPlay}. What an owner's client sets is
   * not sent, and is shown there until the owner changes or the server teleports it.
   *
   * @throws IllegalStateException on any other client, and while it is attached
   * @throws IllegalArgumentException if a value is not finite or out of range, or the rotation has
   *     no length
   */
  public void set(Vector3fc newPosition, Quaternionfc newRotation) {
    moveForGame(newPosition, newRotation, Double.NaN, false);
  }

  /**
   * Moves it as {@link #set(Vector3fc, Quaternionfc)} does, and says when it was there. That is for
   * physics with a clock of its own. Call it for every step, also at rest.
   *
   * @param sampleTime a server time; a later one than the present counts as the present
   */
  public void set(Vector3fc newPosition, Quaternionfc newRotation, double sampleTime) {
    if (!Double.isFinite(sampleTime)) {
      throw new IllegalArgumentException(actor() + " cannot be anywhere at the time " + sampleTime);
    }
    moveForGame(newPosition, newRotation, sampleTime, false);
  }

  /** Moves it without turning it, as {@link #set} does. */
  public void setPosition(Vector3fc newPosition) {
    set(newPosition, rotation());
  }

  /** Turns it without moving it, as {@link #set} does. */
  public void setRotation(Quaternionfc newRotation) {
    Vector3fc here = position();
    checkMayMove();
    // It may stay wherever a parent has carried it, so its range is not checked.
    Format.checkFinite(actor(), here, newRotation);
    move(null, here, newRotation, Double.NaN, false);
  }

  /**
   * Resizes it, on the server or before its actor's {@code beginPlay}. A scale travels in steps of
   * 0.001, and costs nothing while it rests.
   *
   * @throws IllegalStateException on a client
   * @throws IllegalArgumentException if a value is not within ±1,000,000
   */
  public void setScale(Vector3fc newScale) {
    checkSource("resize");
    Format.checkScale(actor(), newScale);
    adoptIfTornOff();
    place.scale.set(newScale);
    core.publish(Double.NaN, false);
  }

  /**
   * Moves it as {@link #set} does, but nobody sees it, or can hit it, on the way.
   *
   * @throws IllegalStateException on the server, if a predicted movement drives it
   */
  public void teleport(Vector3fc newPosition, Quaternionfc newRotation) {
    adoptIfTornOff();
    if (core.driver != null && core.hasBegun && hasAuthority()) {
      throw new IllegalStateException(
          core.driver
              + " moves "
              + actor()
              + ", and its next step would undo this. Call PredictedMovement.teleport on it"
              + " instead");
    }
    moveForGame(newPosition, newRotation, Double.NaN, true);
  }

  /**
   * Puts it on a parent, which carries it from now on. Each client draws it from the parent's place
   * in the same frame, and it costs no bytes while the offset rests. Its distance from a viewer is
   * the parent's. Attaching it to the same parent again moves it there as {@link #set} would. When
   * the parent ends, it is {@linkplain #detach detached}. A pawn takes no steps while it is
   * attached.
   *
   * @param offset its position along the parent's axes. The parent's scale is not passed on.
   * @throws IllegalStateException on a client
   * @throws IllegalArgumentException if the parents would form a circle, or a transform would have
   *     more than 16 above it; if the parent has ended; and as {@link #set} does
   */
  public void attach(NetTransform parent, Vector3fc offset, Quaternionfc rotation) {
    checkSource("attach");
    Links.check(core, parent.core);
    core.checkPlace(offset, rotation);
    adoptIfTornOff();
    boolean jump = core.parent != parent.core || !core.sent.isHeld();
    if (jump) {
      core.link(parent.core, /* held= */ true);
    }
    move(parent.core, offset, rotation, Double.NaN, jump);
  }

  /**
   * Takes it off its parent, if it is attached, and leaves it where it is. A pawn must be given a
   * state with {@code PredictedMovement.teleport} in the same tick, or an error is reported.
   *
   * @throws IllegalStateException on a client
   */
  public void detach() {
    checkSource("detach");
    if (core.sent.isHeld()) {
      core.release(/* withItsLevel= */ false);
    }
  }

  /**
   * What it is attached to, or null. A client knows that as it arrives, before it is shown, and
   * only if it has the parent.
   */
  public @Nullable NetTransform parent() {
    TransformCore parent = playback == null ? core.parent : playback.newestParent();
    return core.sent.isHeld() && parent != null ? (NetTransform) parent.holder : null;
  }

  @Saved
  SavedPlace getPlace() {
    return SavedPlace.of(this);
  }

  void setPlace(SavedPlace saved) {
    saved.restore(this);
  }

  private void checkSource(String verb) {
    if (!core.isSource()) {
      throw new IllegalStateException("Only the server may " + verb + " " + actor());
    }
  }

  private void checkMayMove() {
    adoptIfTornOff();
    if (!core.isSource() && !isLocallyOwned()) {
      throw new IllegalStateException("Only the server and the owner may move " + actor());
    }
    if (core.sent.isHeld()) {
      throw new IllegalStateException(
          actor() + " is attached: detach it, or attach it again with another offset");
    }
  }

  private void moveForGame(Vector3fc to, Quaternionfc turn, double sampleTime, boolean jump) {
    checkMayMove();
    core.checkPlace(to, turn);
    move(null, to, turn, sampleTime, jump);
  }

  @Override
  protected void move(
      @Nullable TransformCore parent,
      Vector3fc to,
      Quaternionfc turn,
      double sampleTime,
      boolean jump) {
    adoptIfTornOff();
    boolean isSource = core.isSource();
    if (!isSource) {
      // Its actor's hooks run before its own.
      (playback == null ? takeFirstUpdate() : playback).onSetHere();
    }
    core.put(parent, to, turn);
    if (!core.hasBegun || jump) {
      speedometer.restartAt(parent == null ? to : position());
    }
    speedometer.jumpsWhereSet += jump ? 1 : 0;
    if (isSource) {
      core.publishMove(sampleTime, jump);
      teleports += jump && core.hasBegun ? 1 : 0;
      core.teleports = teleports;
      core.announceParent();
    }
  }

  @Override
  protected void beginPlay() {
    core.hasBegun = true;
    ViewClock.of(world()).stage.add(lifetime);
    if (hasAuthority()) {
      core.beginPublishing();
    } else if (playback == null) {
      takeFirstUpdate();
    }
  }

  @Override
  protected void tick(float seconds) {
    adoptIfTornOff();
    if (playback != null) {
      playback.tick();
    } else if (core.publisher != null) {
      core.beforeChange();
      core.publisher.tick();
    }
    Playback drawing = interpolation();
    if ((drawing == null || drawing.followedOthers) && seconds > 0) {
      speedometer.measure(this, drawing != null || core.parent != null, seconds);
    }
  }

  @Override
  protected void onUpdated() {
    takeUpdate();
  }

  @Override
  protected void takeUpdate() {
    if (playback == null) {
      takeFirstUpdate();
    } else {
      playback.takeUpdate();
    }
  }

  private Playback takeFirstUpdate() {
    Playback first = new Playback(this);
    playback = first;
    first.takeFirstUpdate();
    return first;
  }

  @Override
  protected void endPlay(EndReason reason) {
    adoptIfTornOff();
    boolean fadesOut = reason == EndReason.DESTROYED || reason == EndReason.NO_LONGER_RELEVANT;
    if (core.parent != null || core.carriesAny()) {
      Links.end(core, /* withItsLevel= */ !fadesOut);
    }
    lifetime.isCutShort = playback == null || !fadesOut || !playback.fadeOut(reason);
    ViewClock.of(world()).stage.onEnded(lifetime);
  }

  /** Has a torn-off copy go on from the server's last place. */
  private void adoptIfTornOff() {
    if (playback != null && hasAuthority()) {
      playback.settle();
      playback = null;
      core.driver = null;
      speedometer.restartAt(place.position);
    }
  }

  /** Null where it is set. */
  @Nullable Playback interpolation() {
    return playback == null || playback.isSetHere ? null : playback;
  }

  /** What it is drawn on in this frame, which a client may have been told it has left. */
  @Nullable NetTransform shownParent() {
    Playback drawing = interpolation();
    TransformCore parent = drawing == null ? core.parent : drawing.track.parentAt(drawing.time());
    return parent == null ? null : (NetTransform) parent.holder;
  }

  @Override
  protected void draw() {
    adoptIfTornOff();
    if (playback == null && !core.hasBegun && core.sent.hasArrived()) {
      // A client's first onRep methods run before this has heard of the update.
      takeFirstUpdate();
    }
    if ((playback == null || !playback.draw()) && core.parent != null) {
      ViewClock clock = ViewClock.of(world());
      core.findOnParent(clock.view, clock.time(), place);
    }
  }

  @Override
  protected void findDrawn(double viewTime, Placement into) {
    ViewClock clock = ViewClock.of(world());
    double ago = clock.time() - viewTime;
    Playback drawing = interpolation();
    if (ago == 0) {
      into.set(core.current());
    } else if (drawing != null && !drawing.track.isEmpty()) {
      drawing.find(viewTime, into);
    } else if (core.parent != null) {
      core.findOnParent(clock.view, viewTime, into);
    } else {
      into.set(place);
      into.position.fma((float) -ago, speedometer.velocity);
    }
  }
}
