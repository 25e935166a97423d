package dev.ghostline.gameplay.internal;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.PlayerController;
import org.jspecify.annotations.Nullable;

/** A transform's place and what it sends, as the other parts of this module reach them. */
public final class TransformCore {
  /** Lets them find it without a public method on the transform. */
  public abstract static class Holder extends ActorComponent {
    protected final TransformCore core = new TransformCore();

    protected Holder() {}
  }

  public final SentTransform sent = new SentTransform();

  /** As it was set, or on a client as it is drawn. */
  public final Placement place = new Placement();

  /** With authority, from its {@code beginPlay} on. */
  public @Nullable Publisher publisher;

  /** The movement that sets it in every tick, if any. */
  public @Nullable ActorComponent driver;

  /** On a client, the time of the last teleport that has arrived. It may not be drawn yet. */
  public double jumpsAt;

  public int teleports;
  private final Placement lastSent = new Placement();
  private @Nullable Hindsight hindsight;

  public static TransformCore of(Holder transform) {
    return transform.core;
  }

  /** That of a player's pawn, from which they look. */
  public static @Nullable TransformCore ofPawn(PlayerController player) {
    Actor pawn = player.pawn();
    Holder transform = pawn == null ? null : pawn.component(Holder.class);
    return transform == null ? null : transform.core;
  }

  /** Null without authority, or before it has begun. */
  public @Nullable Hindsight hindsight(Actor actor) {
    if (hindsight == null && publisher != null) {
      hindsight = new Hindsight(this, actor);
    }
    return hindsight;
  }

  /** Comes before each change to what is sent. */
  public void beforeChange() {
    if (hindsight != null) {
      hindsight.noteUpdate();
    }
  }

  /** Returns whether that differs from the last place sent. */
  public boolean send(Placement next, boolean keepsOrigin) {
    beforeChange();
    if (next.sameAs(lastSent)) {
      return false;
    }
    lastSent.set(next);
    sent.write(next, keepsOrigin);
    return true;
  }

  public void setStepsPerUnit(float steps) {
    beforeChange();
    sent.setStepsPerUnit(steps);
    sent.write(lastSent, false);
  }

  /** Takes the place that was last sent for its own. */
  public void adoptSent() {
    sent.read(place);
    lastSent.set(place);
  }
}
