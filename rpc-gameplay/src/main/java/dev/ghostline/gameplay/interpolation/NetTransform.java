package dev.ghostline.gameplay.interpolation;

import static java.util.Objects.requireNonNull;

import dev.ghostline.EndReason;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.gameplay.internal.Attachment;
import dev.ghostline.gameplay.internal.Format;
import dev.ghostline.gameplay.internal.Links;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.Publisher;
import dev.ghostline.gameplay.internal.Timeline;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.internal.Triple;
import dev.ghostline.net.Registration;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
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
  @Replicated final Triple sentPosition = core.sent.position;
  @Replicated final Quaternionf sentRotation = core.sent.rotation;
  @Replicated final Triple sentScale = core.sent.scale;
  @Replicated final Triple sentTimes = core.sent.times;
  @Replicated final Triple sentSettings = core.sent.settings;
  @Replicated int teleports;

  @Replicated(condition = Condition.INITIAL_ONLY)
  final Triple sentOrigin = core.sent.origin;

  int indexOnStage;

  private final Placement place = core.place;
  private final Format format = core.format;
  private final Speedometer speedometer = new Speedometer();
  private final Vector3f velocity = speedometer.velocity;
  private @Nullable Playback playback;
  private @Nullable ViewClock clock;

  private double maxExtrapolation = 0.1;
  private double drawnAt = Double.NaN;

  /** Whether a client sets it, as its owner or by prediction, and does not interpolate it. */
  private boolean setHere;

  private int jumpsSetHere;
  private boolean wasDriven;
  private boolean begun;
  private boolean wasShown;
  private boolean cutShort;

  /** Whether the place that was last drawn followed from others. Its velocity is then measured. */
  private boolean followsOthers;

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
    return velocity;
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
    return setHere ? world().serverTime() : interpolationTime();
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
    wasShown = wasShown || (begun && hasAppeared(0));
    return wasShown && !hasReached(Double.POSITIVE_INFINITY);
  }

  /** A child appears no sooner than its parent, and with it if the two came together. */
  private boolean hasAppeared(int depth) {
    if (wasShown || playback == null || setHere) {
      return true;
    }
    NetTransform parent = depth < Links.DEEPEST && core.sent.isHeld() ? shownParent() : null;
    if (parent == null || parent.playback == null) {
      return playback.hasBegun();
    }
    return (playback.hasBegun() || playback.cameWith(parent.playback))
        && parent.hasAppeared(depth + 1);
  }

  /** Whether what waits for it is dropped, since a predicted spawn has its effects only once. */
  boolean isSilenced() {
    return core.isWithdrawn || (playback != null && playback.isPlayedByStandIn());
  }

  /** Whether it shows that time or a later one, or has come to its end. */
  boolean hasReached(double serverTime) {
    return cutShort
        || core.isWithdrawn
        || (!begun && isDestroyed())
        || time() >= Math.min(serverTime, playback == null ? serverTime : playback.endsAt);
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
    if (isSource()) {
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
    if (isSource()) {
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
    checkMayMove();
    move(null, newPosition, newRotation, Double.NaN, false);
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
    checkMayMove();
    move(null, newPosition, newRotation, sampleTime, false);
  }

  /** Moves it without turning it, as {@link #set} does. */
  public void setPosition(Vector3fc newPosition) {
    set(newPosition, rotation());
  }

  /** Turns it without moving it, as {@link #set} does. */
  public void setRotation(Quaternionfc newRotation) {
    set(position(), newRotation);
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
    if (core.driver != null && begun && hasAuthority()) {
      throw new IllegalStateException(
          core.driver
              + " moves "
              + actor()
              + ", and its next step would undo this. Call PredictedMovement.teleport on it"
              + " instead");
    }
    checkMayMove();
    move(null, newPosition, newRotation, Double.NaN, true);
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
    Format.checkFinite(actor(), offset, rotation);
    format.checkSendable(actor(), offset, core.sent.stepsPerUnit());
    adoptIfTornOff();
    boolean jump = core.parent != parent.core || !core.sent.isHeld();
    if (jump) {
      link(parent.core, /* held= */ true);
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

  private void link(@Nullable TransformCore parent, boolean held) {
    core.link(parent, held);
    if (parent != null) {
      unlinkIfItNeverBegins();
      ((NetTransform) parent.holder).unlinkIfItNeverBegins();
    }
  }

  /** A spawn that fails has no {@code endPlay}. */
  private void unlinkIfItNeverBegins() {
    if (!begun) {
      world().removeWith(this, this::unlinkUnlessBegun);
    }
  }

  private void unlinkUnlessBegun() {
    if (!begun) {
      Links.end(core, /* withItsLevel= */ false);
    }
  }

  private boolean isSource() {
    return !actor().hasBegunPlay() || hasAuthority();
  }

  private void checkSource(String verb) {
    if (!isSource()) {
      throw new IllegalStateException("Only the server may " + verb + " " + actor());
    }
  }

  private void checkMayMove() {
    adoptIfTornOff();
    if (!isSource() && !isLocallyOwned()) {
      throw new IllegalStateException("Only the server and the owner may move " + actor());
    }
    if (core.sent.isHeld()) {
      throw new IllegalStateException(
          actor() + " is attached: detach it, or attach it again with another offset");
    }
  }

  @Override
  protected void drive(@Nullable TransformCore ground, Placement to, boolean jump) {
    // A client's prediction goes on from whatever state a server sent, which may be nonsense.
    if (isSource() || Format.isFinite(to.position, to.rotation)) {
      move(ground, to.position, to.rotation, Double.NaN, jump);
    }
  }

  private void move(
      @Nullable TransformCore parent,
      Vector3fc to,
      Quaternionfc turn,
      double sampleTime,
      boolean jump) {
    boolean isSource = isSource();
    Format.checkFinite(actor(), to, turn);
    // It may stay wherever a parent has carried it.
    if (isSource && to != place.position) {
      format.checkSendable(actor(), to, core.sent.stepsPerUnit());
    }
    adoptIfTornOff();
    if (parent != core.parent && !isSource) {
      Links.set(core, parent);
    } else if (parent != core.parent) {
      if (parent != null) {
        Links.check(core, parent);
      }
      link(parent, /* held= */ false);
    }
    setHere = !isSource;
    wasDriven = core.driver != null;
    core.own().position.set(to);
    core.own().rotation.set(turn);
    if (parent == null) {
      actor().setNetPosition(to.x(), to.y(), to.z());
    }
    jumpsSetHere += jump ? 1 : 0;
    if (!begun || jump) {
      speedometer.restartAt(parent == null ? to : position());
    }
    if (isSource) {
      core.publishMove(sampleTime, jump);
      teleports += jump && begun ? 1 : 0;
      core.teleports = teleports;
      core.announceParent();
    }
  }

  @Override
  protected void beginPlay() {
    begun = true;
    clock = ViewClock.of(world());
    clock.stage.add(this);
    if (hasAuthority()) {
      actor().setNetPosition(place.position.x, place.position.y, place.position.z);
      core.publisher = new Publisher(core.sent, actor());
      core.announceParent();
      if (core.carriesAny()) {
        // Those who got on before it began could not ask it to keep its past.
        core.hindsight();
      }
    } else if (playback == null) {
      onUpdated();
    }
  }

  @Override
  protected void tick(float seconds) {
    adoptIfTornOff();
    if (playback != null) {
      endOwnersSay(playback);
      playback.report();
    } else if (core.publisher != null) {
      core.beforeChange();
      core.publisher.tick();
    }
    if ((!isInterpolated() || followsOthers) && seconds > 0) {
      speedometer.measure(this, isInterpolated() || core.parent != null, seconds);
    }
  }

  @Override
  protected void onUpdated() {
    takeUpdate();
  }

  @Override
  protected void takeUpdate() {
    boolean isFirst = playback == null;
    if (playback == null) {
      playback = new Playback(core, actor());
      Links.set(core, null);
    }
    // What predicts it follows a teleport by itself, unless it is to stop.
    boolean overrules =
        setHere && teleports != core.teleports && (core.driver == null || core.sent.isHeld());
    core.teleports = teleports;
    playback.onUpdate(teleports, overrules);
    drawnAt = Double.NaN;
    if (overrules) {
      setHere = false;
      Links.set(core, null);
    } else if (setHere) {
      core.sent.readScale(place);
    } else if (isFirst) {
      core.adoptSent();
    }
  }

  @Override
  protected void endPlay(EndReason reason) {
    adoptIfTornOff();
    boolean fadesOut = reason == EndReason.DESTROYED || reason == EndReason.NO_LONGER_RELEVANT;
    if (core.parent != null || core.carriesAny()) {
      Links.end(core, /* withItsLevel= */ !fadesOut);
    }
    if (playback != null && !setHere && fadesOut && !playback.track.isEmpty()) {
      // The tick that takes it out of sight may have moved it, which this client is not told.
      double unseen = reason == EndReason.DESTROYED ? 0 : world().timing().serverTick();
      playback.endsAt = playback.track.endBy(world().unchangedUntil(actor()) - unseen);
    } else {
      cutShort();
    }
    requireNonNull(clock).stage.onEnded(this);
  }

  void cutShort() {
    cutShort = true;
  }

  /** Has a torn-off copy go on from the server's last place. */
  private void adoptIfTornOff() {
    if (playback != null && hasAuthority()) {
      if (core.sent.isLinked()) {
        playback.draw(0, velocity);
        core.link(null, /* held= */ false);
      } else {
        core.adoptSent();
      }
      playback = null;
      core.driver = null;
      setHere = false;
      speedometer.restartAt(place.position);
    }
  }

  /** What it is drawn on in this frame, which a client may have been told it has left. */
  @Nullable NetTransform shownParent() {
    TransformCore parent =
        playback == null || setHere ? core.parent : playback.track.parentAt(playback.time());
    return parent == null ? null : (NetTransform) parent.holder;
  }

  /** A number that changes with each jump of its own that is shown. */
  double lastJump() {
    return playback == null || setHere ? jumpsSetHere : playback.track.jumpBefore(playback.time());
  }

  private boolean isInterpolated() {
    return playback != null && !setHere;
  }

  /** Hands it back to interpolation, once the owner or the movement that set it is gone. */
  private void endOwnersSay(Playback drawing) {
    if (setHere && !cutShort && (wasDriven ? core.driver == null : !isLocallyOwned())) {
      setHere = false;
      drawnAt = Double.NaN;
      Links.set(core, null);
      drawing.takeOver(maxExtrapolation, velocity);
    }
  }

  @Override
  protected void draw() {
    adoptIfTornOff();
    if (playback == null && !begun && !setHere && core.sent.hasArrived()) {
      // A client's first onRep methods run before this has heard of the update.
      takeUpdate();
    }
    Playback drawing = playback;
    if (drawing != null) {
      endOwnersSay(drawing);
    }
    if (drawing == null || setHere) {
      if (core.parent != null) {
        ViewClock view = ViewClock.of(world());
        core.findOnParent(view.view, view.time(), place);
      }
    } else if (followsOthers || drawnAt != world().timing().localTime()) {
      drawnAt = world().timing().localTime();
      followsOthers = drawing.followsOthers();
      drawing.draw(maxExtrapolation, velocity);
      if (!followsOthers) {
        speedometer.restartAt(place.position);
      }
    }
  }

  @Override
  protected void findDrawn(double viewTime, Placement into) {
    ViewClock view = ViewClock.of(world());
    double ago = view.time() - viewTime;
    if (ago == 0) {
      into.set(core.current());
    } else if (playback != null && !setHere && !playback.track.isEmpty()) {
      playback.find(viewTime, maxExtrapolation, into);
    } else if (core.parent != null) {
      core.findOnParent(view.view, viewTime, into);
    } else {
      into.set(place);
      into.position.fma((float) -ago, velocity);
    }
  }
}
