package dev.ghostline.gameplay.internal;

import static java.util.Objects.requireNonNull;

import dev.ghostline.ActorComponent;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.UseMarshalers;
import org.joml.Quaternionf;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Tells clients a transform's parent. The server adds it to the actor when that first gets one.
 *
 * <p>While it has a parent, the transform itself sends its offset, which is free at rest. A client
 * that lacks the parent can do nothing with that. Only such a one is also sent the place in the
 * world, as a second stream of the same form.
 */
@NetClass
@Saved(false)
@UseMarshalers(Triple.Wire.class)
public final class Attachment extends ActorComponent {
  /** It outlasts the parent by this long, since a pawn may step on and off many times. */
  private static final double LINGER_SECONDS = 10;

  public final SentTransform inWorld = new SentTransform();

  @Replicated @Nullable ActorComponent parent;

  @Replicated(condition = Condition.CUSTOM, visibleTo = "lacksParent")
  boolean sendsPlace;

  @Replicated(condition = Condition.CUSTOM, visibleTo = "lacksParent")
  final Triple sentPosition = inWorld.position;

  @Replicated(condition = Condition.CUSTOM, visibleTo = "lacksParent")
  final Quaternionf sentRotation = inWorld.rotation;

  @Replicated(condition = Condition.CUSTOM, visibleTo = "lacksParent")
  final Triple sentScale = inWorld.scale;

  @Replicated(condition = Condition.CUSTOM, visibleTo = "lacksParent")
  final Triple sentTimes = inWorld.times;

  @Replicated(condition = Condition.CUSTOM, visibleTo = "lacksParent")
  final Triple sentSettings = inWorld.settings;

  /** How often a parent has taken it along on a teleport. */
  @Replicated(condition = Condition.CUSTOM, visibleTo = "lacksParent")
  int parentTeleports;

  private @Nullable TransformCore transform;
  private @Nullable Publisher publisher;
  private @Nullable TransformCore lastParent;
  private int teleportsAbove;
  private double linkedUntil;

  Attachment() {}

  static Attachment addTo(TransformCore transform) {
    return transform.actor().addComponent(Attachment.class, added -> added.transform = transform);
  }

  /** On a client, the parent, if it has that. A server may name any component. */
  public @Nullable TransformCore parent() {
    return parent instanceof TransformCore.Holder holder ? TransformCore.of(holder) : null;
  }

  /** On a client, whether {@link #inWorld} is being sent. */
  public boolean sendsPlace() {
    return sendsPlace;
  }

  public int parentTeleports() {
    return parentTeleports;
  }

  /** With no player, whether everyone does. */
  boolean lacksParent(@Nullable PlayerController player) {
    TransformCore above = transform == null ? null : transform.parent;
    return above != null
        && (player == null
            ? above.holder.netId() == 0
            : !world().isRelevant(above.actor(), player));
  }

  @Override
  protected void beginPlay() {
    if (transform != null) {
      sendsPlace = true;
      publisher = new Publisher(inWorld, actor());
      // Parents may move at any moment of the actors' ticks.
      world().removeWith(this, world().afterTick(this::afterTick));
      follow();
    }
  }

  private void afterTick() {
    TransformCore child = requireNonNull(transform);
    child.beforeChange();
    follow();
    if (child.parent != null) {
      requireNonNull(publisher).tick();
    } else if (world().serverTime() - linkedUntil > LINGER_SECONDS) {
      child.attachment = null;
      destroy();
    }
  }

  /** Brings the parent's name and the place in the world up to date. */
  void follow() {
    TransformCore child = requireNonNull(transform);
    TransformCore above = child.parent;
    // One that is local, or was torn off, has no name on the wire.
    parent = above == null || above.holder.netId() == 0 ? null : above.holder;
    countTeleports(above);
    if (above == null || publisher == null) {
      return;
    }
    linkedUntil = world().serverTime();
    Vector3fc at = child.carrier().current().position;
    actor().setNetPosition(at.x(), at.y(), at.z());
    boolean precisionChanged = inWorld.setStepsPerUnit(child.sent.stepsPerUnit());
    if (inWorld.write(child.format.project(child.current()), false) || precisionChanged) {
      publisher.onMove();
      if (actor().isDormant()) {
        actor().flushDormancy();
      }
    }
  }

  private void countTeleports(@Nullable TransformCore above) {
    int count = 0;
    for (TransformCore each = above; each != null; each = each.parent) {
      count += each.teleports;
    }
    parentTeleports += above == lastParent && count != teleportsAbove ? 1 : 0;
    lastParent = above;
    teleportsAbove = count;
  }

  @Override
  protected void onUpdated() {
    TransformCore.Holder holder = actor().component(TransformCore.Holder.class);
    if (holder != null) {
      holder.takeUpdate();
    }
  }
}
