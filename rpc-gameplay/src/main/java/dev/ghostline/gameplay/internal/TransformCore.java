package dev.ghostline.gameplay.internal;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.PlayerController;
import java.util.List;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A transform's place, its parent and what it sends, as the other parts of this module reach them.
 */
public final class TransformCore {
  /** Lets them find it without a public method on the transform. */
  public abstract static class Holder extends ActorComponent {
    @SuppressWarnings("this-escape") // It only keeps the reference.
    protected final TransformCore core = new TransformCore(this);

    protected Holder() {}

    /** Brings the core's place up to date. */
    protected abstract void draw();

    /** On a client, reads what the server has sent. */
    protected abstract void takeUpdate();

    /** On a client, where it was or will be drawn at a view time. */
    protected abstract void findDrawn(double viewTime, Placement into);

    /**
     * Moves it, relative to a parent if there is one, to a place that has been checked.
     *
     * @param sampleTime NaN for the present tick
     */
    protected abstract void move(
        @Nullable TransformCore parent,
        Vector3fc to,
        Quaternionfc turn,
        double sampleTime,
        boolean jump);
  }

  public final Holder holder;
  public final SentTransform sent = new SentTransform();
  public final Format format = new Format();

  /** In the world: as it was set, or on a client as it is drawn. Read it by {@link #current}. */
  public final Placement place = new Placement();

  /** With authority, from its {@code beginPlay} on. */
  public @Nullable Publisher publisher;

  /** Null while the game sets it, or a client interpolates it. */
  public @Nullable Driver driver;

  /** On a server, the players other than its owner whose clients predict it. */
  public List<PlayerController> predictors = List.of();

  /** On a client, for the server's copy of a predicted spawn. */
  public @Nullable HeadStart headStart;

  /** Whether it has been hidden for good with no word to its listeners, as a stand-in is. */
  public boolean isWithdrawn;

  /** The time of its last teleport. On a client that has arrived, but may not be drawn yet. */
  public double jumpsAt;

  /** With authority, where it was before that teleport. */
  @Nullable Vector3f jumpedFrom;

  /** The parent that its save names, until that is placed. */
  public @Nullable AwaitedParent awaited;

  /** Those who wait for it to be placed. */
  @Nullable List<AwaitedParent> awaitedBy;

  public int teleports;
  public boolean hasBegun;

  /** Whether it carried any until its whole level ended, which is no mistake of the game's. */
  public boolean endedWithLevel;

  /** Its parent where it is set, and its place relative to that. A track knows its own parents. */
  public @Nullable TransformCore parent;

  private @Nullable Placement offset;
  private @Nullable Placement parentPlace;

  @Nullable TransformCore firstChild;
  @Nullable TransformCore nextSibling;
  @Nullable TransformCore previousSibling;
  @Nullable Attachment attachment;

  private boolean hasPlace;
  private @Nullable Hindsight hindsight;

  private TransformCore(Holder holder) {
    this.holder = holder;
  }

  public static TransformCore of(Holder transform) {
    return transform.core;
  }

  public static @Nullable TransformCore of(@Nullable Actor actor) {
    Holder transform = actor == null ? null : actor.component(Holder.class);
    return transform == null ? null : transform.core;
  }

  public Actor actor() {
    return holder.actor();
  }

  /** Its place in the world in this frame. */
  public Placement current() {
    holder.draw();
    return place;
  }

  public void findDrawn(double viewTime, Placement into) {
    holder.findDrawn(viewTime, into);
  }

  /** Whether what is set here is sent: on the server, or before its actor's {@code beginPlay}. */
  public boolean isSource() {
    return !actor().hasBegunPlay() || holder.hasAuthority();
  }

  /** Throws unless it can be put there. */
  public void checkPlace(Vector3fc position, Quaternionfc rotation) {
    Format.checkFinite(actor(), position, rotation);
    if (isSource()) {
      format.checkSendable(actor(), position, sent.stepsPerUnit());
    }
  }

  /** Moves it for its driver, relative to a ground if there is one. */
  public void drive(@Nullable TransformCore ground, Placement to, boolean jump) {
    // A client's prediction goes on from whatever state a server sent, which may be nonsense.
    if (isSource() || Format.isFinite(to.position, to.rotation)) {
      checkPlace(to.position, to.rotation);
      holder.move(ground, to.position, to.rotation, Double.NaN, jump);
    }
  }

  /** Throws unless {@link #isSource}. */
  public void checkSource(String verb) {
    if (!isSource()) {
      throw new IllegalStateException("Only the server may " + verb + " " + actor());
    }
  }

  /** Throws unless the game may set its place here. */
  public void checkMayMove() {
    if (!isSource() && !holder.isLocallyOwned()) {
      throw new IllegalStateException("Only the server and the owner may move " + actor());
    }
    if (sent.isHeld()) {
      throw new IllegalStateException(
          actor() + " is attached: detach it, or attach it again with another offset");
    }
  }

  /** Throws if its driver would undo a teleport. */
  public void checkUndriven() {
    if (driver != null && hasBegun && holder.hasAuthority()) {
      throw new IllegalStateException(
          driver
              + " moves "
              + actor()
              + ", and its next step would undo this. Call PredictedMovement.teleport on it"
              + " instead");
    }
  }

  /** Sets its own place, and what that is relative to. */
  public void put(
      @Nullable TransformCore on, Vector3fc position, Quaternionfc rotation, boolean jump) {
    if (jump && publisher != null && !publisher.isNew()) {
      jumpedFrom = (jumpedFrom == null ? new Vector3f() : jumpedFrom).set(place.position);
      jumpsAt = holder.world().serverTime();
    }
    if (on != parent && !isSource()) {
      Links.set(this, on);
    } else if (on != parent) {
      if (on != null) {
        Links.check(this, on);
      }
      link(on, /* held= */ false);
    }
    own().position.set(position);
    own().rotation.set(rotation);
    if (on == null) {
      actor().setNetPosition(position.x(), position.y(), position.z());
    }
  }

  /** What is set and sent: its offset if it has a parent, and else its place. */
  public Placement own() {
    if (parent == null) {
      return place;
    }
    offset = offset == null ? new Placement() : offset;
    offset.scale.set(place.scale);
    return offset;
  }

  public boolean carriesAny() {
    return firstChild != null;
  }

  /** Where it is set on a parent, finds its place in the world with that as of a view time. */
  public void findOnParent(View view, double viewTime, Placement into) {
    parentPlace = parentPlace == null ? new Placement() : parentPlace;
    view.find(requireNonNull(parent), viewTime, parentPlace);
    into.set(own());
    into.putOn(parentPlace);
  }

  /** The transform whose place counts for its distance from a viewer. */
  TransformCore carrier() {
    return parent != null && sent.isHeld() ? parent.carrier() : this;
  }

  /** Whether a player's client draws it in the present. */
  boolean isPredictedBy(@Nullable PlayerController player) {
    return player != null
        && !sent.isHeld()
        && ((driver != null && actor().owningPlayer() == player)
            || (!predictors.isEmpty() && predictors.contains(player)));
  }

  /** Null without authority, or before it has begun. */
  public @Nullable Hindsight hindsight() {
    if (hindsight == null && publisher != null) {
      hindsight = new Hindsight(this);
    }
    return hindsight;
  }

  /** Comes before each change to what is sent. */
  public void beforeChange() {
    if (hindsight != null) {
      hindsight.noteUpdate();
    }
  }

  /**
   * With authority, gives it a parent or none. Its own place must be set and sent next.
   *
   * @param held whether it is attached, and does not merely stand there
   */
  public void link(@Nullable TransformCore to, boolean held) {
    beforeChange();
    Links.set(this, to);
    sent.setLink(to != null, held);
    if (actor().isDormant()) {
      actor().flushDormancy();
    }
    if (to != null) {
      unlinkIfItNeverBegins();
      to.unlinkIfItNeverBegins();
    }
  }

  /** A spawn that fails has no {@code endPlay}. */
  private void unlinkIfItNeverBegins() {
    if (!hasBegun) {
      holder.world().removeWith(holder, this::unlinkUnlessBegun);
    }
  }

  private void unlinkUnlessBegun() {
    if (!hasBegun) {
      Links.end(this, /* withItsLevel= */ false);
    }
  }

  /** Comes in its {@code beginPlay}, with authority. */
  public void beginPublishing() {
    actor().setNetPosition(place.position.x, place.position.y, place.position.z);
    publisher = new Publisher(sent, actor());
    announceParent();
    if (carriesAny()) {
      // Those who got on before it began could not ask it to keep its past.
      hindsight();
    }
    AwaitedParent.onBegun(this);
  }

  /** Names its parent to the clients, once it has begun. */
  public void announceParent() {
    if (parent != null) {
      // A step off it, or a shot at this, will ask where it was drawn a moment before.
      parent.hindsight();
    }
    if (attachment != null) {
      attachment.follow();
    } else if (parent != null
        && publisher != null
        && holder.netId() != 0
        && !holder.isDestroyed()) {
      attachment = Attachment.addTo(this);
    }
  }

  /** Takes its parent from it, and leaves it where it is. */
  public void release(boolean withItsLevel) {
    current();
    if (!holder.hasAuthority()) {
      Links.set(this, null);
      return;
    }
    boolean wasHeld = sent.isHeld();
    link(null, false);
    // It may stay wherever its parent has carried it, so its range is not checked.
    holder.move(null, place.position, place.rotation, Double.NaN, false);
    if (wasHeld && driver != null) {
      driver.onDetached(withItsLevel);
    }
  }

  /** As {@link #publish}, for a place that the game has given it. */
  public void publishMove(double sampleTime, boolean jump) {
    publish(sampleTime, jump);
    hasPlace = true;
  }

  /**
   * Sends its own place, and says when it was there.
   *
   * @param sampleTime NaN for the present tick
   */
  public void publish(double sampleTime, boolean jump) {
    boolean isNew = publisher == null || publisher.isNew();
    // A rocket that moves in the tick of its spawn must still be seen to leave the muzzle.
    boolean isStep = !Double.isNaN(sampleTime) || (publisher != null && publisher.isStepping());
    boolean keepsOrigin = isNew && publisher != null && isStep && hasPlace && !jump;
    beforeChange();
    boolean moved = sent.write(format.project(own()), keepsOrigin);
    if (publisher == null || (isNew && !(keepsOrigin && sent.hasOrigin()))) {
      return;
    }
    if (!Double.isNaN(sampleTime)) {
      publisher.onDated(sampleTime, moved);
    } else if (moved) {
      publisher.onMove();
    }
  }

  public void setStepsPerUnit(float steps) {
    beforeChange();
    sent.setStepsPerUnit(steps);
  }

  /** Takes the place that was last sent for its own. */
  public void adoptSent() {
    sent.read(place);
  }
}
