package dev.ghostline.gameplay.prediction;

import dev.ghostline.ActorComponent;
import dev.ghostline.annotation.Borrowed;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.PacksTypeArguments;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.annotation.WireName;
import dev.ghostline.gameplay.internal.Driver;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.net.Registration;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Movement that its owner sees at once and the server decides. Both run the game's {@link #step} on
 * the same inputs; where the server's state differs, the owner replays from it. It drives the
 * actor's {@link NetTransform}, if there is one, which is how other clients see it. Game thread.
 *
 * <p>A subclass is a {@code @NetClass}, and is declared abstract.
 *
 * @param <I> what the player does in one step: up to 32 numbers, booleans and enums
 * @param <S> all that a step reads and changes: up to 64 of them
 */
@NetClass
@PacksTypeArguments
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
public abstract class PredictedMovement<I, S> extends ActorComponent {
  private static final int HIGHEST_RATE = 240;

  /** Counts owning players, so that an input meant for an earlier spell of ownership is ignored. */
  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  int tenure = 1;

  /** The sequence number of the last input that the server has used up. */
  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  int applied;

  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  int teleports;

  @Saved(false)
  @Replicated(condition = Condition.OWNER_ONLY)
  @UseMarshalers(Snapshot.Wire.class)
  final Snapshot snapshot;

  private final Simulation<I, S> simulation;
  private final Smoother smoother;
  private final Seat seat = new Seat();

  @SuppressWarnings("this-escape") // It only keeps the reference, and asks its class.
  final Steps steps = new Steps(this);

  private @Nullable ServerSide<I, S> server;
  private @Nullable OwnerSide<I, S> owner;
  private @Nullable TransformCore knownTransform;

  private boolean begun;
  private boolean lacksGround;

  /** Whether this client had the actor before the update that it is reading. */
  private boolean isKnown;

  int corrections;

  /** Drives the transform, and sees to it that a pawn which leaves its parent gets a state. */
  private final class Seat implements Driver {
    /** The server time at which the game last gave it a state while it was attached. */
    double placedAt = Double.NaN;

    @Nullable Registration awaitsState;
    boolean lostGround;

    @Override
    public void onDetached(boolean withItsLevel) {
      if (placedAt == world().serverTime() || withItsLevel) {
        publish(true);
      } else {
        await(false);
      }
    }

    void await(boolean forGround) {
      if (awaitsState == null && !isDestroyed()) {
        lostGround = forGround;
        awaitsState = world().removeWith(PredictedMovement.this, world().afterTick(this::giveUp));
      }
    }

    void stopWaiting() {
      if (awaitsState != null) {
        awaitsState.remove();
        awaitsState = null;
      }
    }

    private void giveUp() {
      stopWaiting();
      if (takesSteps()) {
        teleport(state());
        throw new IllegalStateException(
            actor()
                + (lostGround ? " lost its ground" : " was detached, or its parent ended")
                + ", and it got no state. Call teleport on "
                + PredictedMovement.this
                + " in that tick. "
                + (lostGround
                    ? "Its place on that ground now counts as one in the world"
                    : "It is back where it was when it was attached"));
      }
    }

    @Override
    public String toString() {
      return PredictedMovement.this.toString();
    }
  }

  /**
   * For a subclass's constructor.
   *
   * @param stepsPerSecond 1 to 240; the server should tick at this rate, or a whole fraction of it
   */
  @SuppressWarnings("this-escape") // The simulation only keeps the reference, and asks its class.
  protected PredictedMovement(int stepsPerSecond, S initial) {
    simulation = new Simulation<>(this, checkRate(stepsPerSecond), initial);
    smoother = new Smoother(simulation.state);
    snapshot = new Snapshot(simulation.state::check);
    simulation.state.copyTo(snapshot);
  }

  static int checkRate(int stepsPerSecond) {
    if (stepsPerSecond < 1 || stepsPerSecond > HIGHEST_RATE) {
      throw new IllegalArgumentException(
          "The steps per second must be 1 to " + HIGHEST_RATE + ", but are " + stepsPerSecond);
    }
    return stepsPerSecond;
  }

  /** What the player is doing now. The owner's client asks once for each step. */
  protected abstract I sampleInput();

  /**
   * What the server steps with while no player owns the actor, or theirs has been silent for half a
   * second. This is also where a bot thinks.
   */
  protected abstract I idleInput(S state);

  /**
   * The state after one step. It runs again in replays, so it must depend on its arguments, the
   * level and what {@link Steps} and {@link Commands} tell it alone, and have no effects. A mutable
   * state may be changed and returned.
   */
  protected abstract S step(S state, I input, float seconds);

  /** Writes where a state puts the actor. */
  protected abstract void locate(S state, Vector3f position, Quaternionf rotation);

  /**
   * Runs once for each input, just after its step: on the owner at once, and on the server when it
   * applies it. It never runs in a replay, so shots and sounds belong here.
   *
   * @param viewTime the moment at which the owner was shown the others; on the server, its claim
   */
  protected void onInput(I input, double viewTime) {}

  /** Asked on the server as each input arrives. False disconnects the owner. */
  protected boolean isValid(I input) {
    return true;
  }

  /** The server's state, or on the owner the predicted one. Other clients do not get it. */
  public final S state() {
    if (isWaiting()) {
      simulation.state.load(snapshot.slots, 0);
    }
    return simulation.state.get();
  }

  /** Whether nothing steps it here. So it is in its actor's hooks, which run before its own. */
  private boolean isWaiting() {
    return server == null && owner == null;
  }

  /** That of its actor's transform, which it keeps since each step asks several times. */
  private @Nullable TransformCore core() {
    if (knownTransform == null || knownTransform.holder.isDestroyed()) {
      knownTransform = TransformCore.of(actor());
    }
    return knownTransform;
  }

  private Placement shown() {
    TransformCore transform = core();
    if (transform != null && (transform.sent.isHeld() || (lacksGround && owner != null))) {
      return transform.current();
    }
    if (isWaiting()) {
      simulation.state.load(snapshot.slots, 0);
      smoother.reset();
    }
    return smoother.inWorld();
  }

  /**
   * False while it is attached, after that until it has a state, and on an owner who lacks its
   * ground.
   */
  final boolean takesSteps() {
    TransformCore transform = core();
    return seat.awaitsState == null
        && !lacksGround
        && (transform == null || !transform.sent.isHeld());
  }

  /** With authority, before a step. A state that is relative to nothing must be replaced. */
  final void checkGround() {
    TransformCore lost = smoother.lostGround();
    if (lost != null && takesSteps() && lost.endedWithLevel) {
      teleport(state());
    } else if (lost != null && takesSteps()) {
      seat.await(/* forGround= */ true);
    }
  }

  /**
   * On the owner, notes whether the server has it on a ground that has not come, or has gone.
   * Returns whether that was so before.
   */
  final boolean findGround() {
    boolean lacked = lacksGround;
    TransformCore transform = core();
    lacksGround =
        transform != null
            && transform.sent.isLinked()
            && !transform.sent.isHeld()
            && !simulation.state.hasGroundIn(snapshot);
    return lacked;
  }

  /** On the owner, the number of the step that it takes next. */
  final int nextStep() {
    return owner == null ? applied + 1 : owner.nextStep();
  }

  final void tie(Commands<?> commands) {
    simulation.commands.add(commands);
  }

  /** Changes the state on the server, as for a shove. The owner glides to the outcome. */
  public final void setState(S state) {
    replace(state, false);
  }

  /** Changes the state on the server, and nobody sees the actor on the way. */
  public final void teleport(S state) {
    replace(state, true);
  }

  /** Where to draw the actor on its owner's client, and where it is on the server. */
  public final Vector3fc position() {
    return shown().position;
  }

  /** How it is turned, as for {@link #position}. The returned objects change with it. */
  public final Quaternionfc rotation() {
    return shown().rotation;
  }

  /** How often this client's prediction has been wrong. */
  public final int corrections() {
    return corrections;
  }

  /** Sets how long the owner takes to glide over a correction; 0.15 s by default. */
  public final void setSmoothing(float seconds) {
    if (!(seconds >= 0 && Float.isFinite(seconds))) {
      throw new IllegalArgumentException("Smoothing cannot take " + seconds + " seconds");
    }
    smoother.smoothingSeconds = seconds;
    if (seconds == 0) {
      smoother.snap();
    }
  }

  private void replace(S state, boolean teleport) {
    if (actor().hasBegunPlay() && !hasAuthority()) {
      throw new IllegalStateException("Only the server may set the state of " + actor());
    }
    simulation.state.set(state);
    teleports += teleport ? 1 : 0;
    lacksGround = false;
    if (begun && (teleport || (seat.lostGround && seat.awaitsState != null))) {
      seat.stopWaiting();
      seat.placedAt = takesSteps() ? Double.NaN : world().serverTime();
    }
    publish(teleport);
  }

  /** Shows the server's state to the owner and, through the transform, to everyone else. */
  final void publish(boolean teleport) {
    simulation.state.copyTo(snapshot);
    smoother.reset();
    moveTransform(teleport);
  }

  private void moveTransform(boolean teleport) {
    TransformCore transform = core();
    if (transform == null) {
      actor().setNetPosition(position().x(), position().y(), position().z());
      return;
    }
    transform.driver = begun && !isDestroyed() && !lacksGround ? seat : null;
    if (takesSteps() && (owner == null || owner.takesSteps())) {
      smoother.drive(transform, teleport);
    }
  }

  /**
   * The library's own call, which a subclass's stubs implement.
   *
   * @deprecated Only for generated code and the engine. It keeps working.
   */
  @Deprecated
  @Server(reliable = false)
  protected abstract void serverInputs(
      @Borrowed @UseMarshalers(InputBatch.Wire.class) InputBatch batch);

  final boolean serverInputs_Validate(InputBatch batch) {
    return server == null || server.isValid(batch);
  }

  final void serverInputs_Implementation(InputBatch batch) {
    if (server != null) {
      server.receive(batch);
    }
  }

  @Override
  protected final void beginPlay() {
    begun = true;
    world().removeWith(this, this::endPrediction);
    if (hasAuthority()) {
      server = new ServerSide<>(this, simulation);
      publish(false);
    } else {
      follow();
      isKnown = true;
    }
  }

  private void endPrediction() {
    if (owner != null) {
      owner.end();
    }
    TransformCore transform = core();
    if (transform != null && transform.driver == seat) {
      transform.driver = null;
    }
  }

  @Override
  protected final void onOwnerChanged() {
    if (server != null) {
      server.onOwnerChanged();
    } else {
      follow();
    }
  }

  @Override
  protected final void onUpdated() {
    if (begun) {
      follow();
    }
  }

  /** Starts, corrects or ends a client's prediction, as the server's latest word requires. */
  private void follow() {
    if (!isLocallyOwned() || world().timing().isReplay()) {
      endPrediction();
      owner = null;
      return;
    }
    int teleportsBefore = owner == null ? teleports - 1 : owner.teleports();
    if (owner == null || !owner.isCurrent()) {
      boolean takesOver = owner == null && isKnown;
      if (owner != null) {
        owner.end();
      }
      owner = new OwnerSide<>(this, simulation, smoother);
      NetTransform transform = actor().component(NetTransform.class);
      if (takesOver && transform != null) {
        smoother.takeOver(transform, 0, smoother.smoothingSeconds);
      }
    } else {
      owner.onUpdate();
    }
    moveTransform(owner.teleports() != teleportsBefore);
  }

  @Override
  protected final void tick(float seconds) {
    if (server != null) {
      server.tick(seconds);
    } else if (owner != null && hasAuthority()) {
      // It has been torn off, and the next pawn needs the engine.
      owner.end();
    } else if (owner != null) {
      int teleportsBefore = owner.teleports();
      OwnerSide<I, S> ticking = owner;
      ticking.tick(seconds);
      moveTransform(ticking.teleports() != teleportsBefore);
    }
  }

  // In a save these two have names that no member of a subclass can have. The ground comes first.
  @Saved
  @WireName("$ground")
  final @Nullable NetTransform savedGround() {
    return simulation.state.ground();
  }

  final void savedGround(@Nullable NetTransform ground) {
    simulation.state.restoreGround(ground);
  }

  @Saved
  @WireName("$state")
  final S savedState() {
    return state();
  }

  final void savedState(S saved) {
    teleport(simulation.state.restored(saved));
  }
}
