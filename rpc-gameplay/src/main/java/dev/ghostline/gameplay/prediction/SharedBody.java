package dev.ghostline.gameplay.prediction;

import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.PacksTypeArguments;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.annotation.WireName;
import dev.ghostline.gameplay.internal.Driver;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A body of the {@link SharedPhysics}, such as a crate. A client whose {@link Pushing} pawn is near
 * predicts it, and rolls it back with the pawn. Elsewhere it is interpolated. It drives the actor's
 * {@link NetTransform}, except while that is attached. Game thread.
 *
 * <p>On a pawn, it lets other players predict that pawn's body as it goes on with no new input.
 *
 * <p>A subclass is a {@code @NetClass}.
 *
 * @param <S> all that the engine changes in it: up to 64 numbers, booleans and enums
 */
@NetClass
@PacksTypeArguments
public abstract class SharedBody<S> extends ActorComponent {
  @Saved(false)
  @Replicated(condition = Condition.CUSTOM, visibleTo = "isPredictedBy")
  @UseMarshalers(Snapshot.Wire.class)
  final Snapshot snapshot;

  /** On a client, whether the server has chosen it to predict this. */
  @Saved(false)
  @Replicated(condition = Condition.CUSTOM, visibleTo = "isPredictedBy")
  boolean isOffered;

  final PackedState<S> state;
  final Smoother smoother;

  /** On the server, the players whose pawns are near. */
  final List<PlayerController> predictors = new ArrayList<>(0);

  /** On a client that predicts it, its state after each of the pawn's steps. */
  @Nullable StepHistory history;

  int teleports;
  int indexInBodies = -1;

  private final Driver driver = new Driver() {};
  private boolean isSimulated;

  /** Whether its state is from a save, and the engine has yet to get it. */
  private boolean isRestored;

  /** For a subclass's constructor. {@code initial} is any valid state. */
  @SuppressWarnings("this-escape") // The state only keeps the reference, and asks its class.
  protected SharedBody(S initial) {
    state = new PackedState<>(this, 0, initial, this::locate);
    smoother = new Smoother(state);
    snapshot = new Snapshot(state::check);
    state.copyTo(snapshot);
  }

  /** Reads the body from the engine. A mutable state may be written into {@code last}. */
  protected abstract S save(S last);

  /** Puts the engine's body as a state has it. */
  protected abstract void restore(S state);

  /** Writes where a state puts the actor. */
  protected abstract void locate(S state, Vector3f position, Quaternionf rotation);

  /**
   * Adds the body to the engine, or takes it out. It starts outside. It is inside on the server,
   * and on a client while that predicts it or it is the client's own pawn; but never while
   * attached.
   */
  protected abstract void setSimulated(boolean simulated);

  /** Whether this client draws it in its own present, and not as of the view clock. */
  public final boolean isPredicted() {
    return history != null;
  }

  final boolean isPredictedBy(PlayerController player) {
    return !predictors.isEmpty() && predictors.contains(player);
  }

  final boolean isHeld() {
    TransformCore transform = TransformCore.of(actor());
    return transform != null && transform.sent.isHeld();
  }

  final void simulate(boolean simulated) {
    if (isSimulated != simulated) {
      isSimulated = simulated;
      setSimulated(simulated);
    }
    if (simulated && isRestored) {
      isRestored = false;
      restore(state.get());
    }
  }

  /** Reads it from the engine after a step. */
  final long[] saveAndPack(boolean isDrawn) {
    if (isDrawn) {
      state.set(save(state.get()));
      smoother.onStep();
      return state.packed;
    }
    return state.packOnly(save(state.get()));
  }

  /** On the server, shows what the engine has made of it. */
  final void publish() {
    if (isHeld()) {
      return;
    }
    boolean jumps = smoother.lostGround() != null;
    state.set(save(state.get()));
    if (!predictors.isEmpty()
        && !StepHistory.holds(snapshot.slots, 0, state.packed, state.packed.length)) {
      // A client compares it with its pawn's state of the same tick.
      actor().forceNetUpdate();
    }
    state.copyTo(snapshot);
    smoother.reset();
    TransformCore transform = TransformCore.of(actor());
    if (transform == null) {
      Vector3fc at = smoother.inWorld().position;
      actor().setNetPosition(at.x(), at.y(), at.z());
      return;
    }
    transform.predictors = predictors;
    if (transform.driver == null) {
      smoother.drive(transform, jumps);
    }
  }

  /** On a client, draws what is predicted, or with false hands it back to interpolation. */
  final void drive(boolean predicts) {
    TransformCore transform = TransformCore.of(actor());
    if (transform != null && predicts) {
      transform.driver = driver;
      smoother.drive(transform, false);
    } else if (transform != null && transform.driver == driver) {
      transform.driver = null;
    }
  }

  @Override
  protected final void beginPlay() {
    isOffered |= hasAuthority();
    Bodies.of(world()).follow(this);
    if (hasAuthority()) {
      simulate(!isHeld());
      publish();
    }
  }

  @Override
  protected final void onUpdated() {
    if (actor().hasBegunPlay()) {
      Bodies.of(world()).follow(this);
    }
  }

  @Override
  protected final void endPlay(EndReason reason) {
    Bodies.of(world()).follow(this);
    drive(false);
    simulate(false);
  }

  // In a save these two have names that no member of a subclass can have. The ground comes first.
  @Saved
  @WireName("$ground")
  final @Nullable NetTransform savedGround() {
    return state.ground();
  }

  final void savedGround(@Nullable NetTransform ground) {
    state.restoreGround(ground);
  }

  @Saved
  @WireName("$state")
  final S savedState() {
    return isSimulated ? save(state.get()) : state.get();
  }

  final void savedState(S saved) {
    state.set(state.restored(saved));
    isRestored = !isSimulated;
    if (isSimulated) {
      restore(state.get());
      publish();
    }
  }
}
