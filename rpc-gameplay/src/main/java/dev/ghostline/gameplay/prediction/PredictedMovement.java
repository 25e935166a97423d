package dev.ghostline.gameplay.prediction;

import dev.ghostline.ActorComponent;
import dev.ghostline.annotation.Borrowed;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.PacksTypeArguments;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.interpolation.NetTransform;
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
  @Replicated(condition = Condition.OWNER_ONLY)
  int tenure = 1;

  /** The sequence number of the last input that the server has used up. */
  @Replicated(condition = Condition.OWNER_ONLY)
  int applied;

  @Replicated(condition = Condition.OWNER_ONLY)
  int teleports;

  @Replicated(condition = Condition.OWNER_ONLY)
  @UseMarshalers(Snapshot.Wire.class)
  final Snapshot snapshot;

  private final Simulation<I, S> simulation;
  private final Smoother smoother = new Smoother();
  private @Nullable ServerSide<I, S> server;
  private @Nullable OwnerSide<I, S> owner;
  private boolean begun;

  /** Whether this client had the actor before the update that it is reading. */
  private boolean isKnown;

  private int corrections;

  /**
   * For a subclass's constructor.
   *
   * @param stepsPerSecond 1 to 240; the server should tick at this rate, or a whole fraction of it
   */
  @SuppressWarnings("this-escape") // The simulation only keeps the reference, and asks its class.
  protected PredictedMovement(int stepsPerSecond, S initial) {
    if (stepsPerSecond < 1 || stepsPerSecond > HIGHEST_RATE) {
      throw new IllegalArgumentException(
          "The steps per second must be 1 to " + HIGHEST_RATE + ", but are " + stepsPerSecond);
    }
    simulation = new Simulation<>(this, stepsPerSecond, initial);
    snapshot = new Snapshot(simulation::check);
    System.arraycopy(simulation.packed, 0, snapshot.slots, 0, simulation.packed.length);
  }

  /** What the player is doing now. The owner's client asks once for each step. */
  protected abstract I sampleInput();

  /**
   * What the server steps with while no player owns the actor, or theirs has been silent for half a
   * second. This is also where a bot thinks.
   */
  protected abstract I idleInput(S state);

  /**
   * The state after one step. It runs again in replays, so it must depend on its arguments and the
   * level alone, and have no effects. A mutable state may be changed and returned.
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
      simulation.load(snapshot.slots);
    }
    return simulation.state();
  }

  /** Whether nothing steps it here. So it is in its actor's hooks, which run before its own. */
  private boolean isWaiting() {
    return server == null && owner == null;
  }

  private Smoother.Place shown() {
    if (isWaiting()) {
      simulation.load(snapshot.slots);
      simulation.locate(smoother.shown);
    }
    return smoother.shown;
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
    smoother.setDuration(seconds);
  }

  private void replace(S state, boolean teleport) {
    if (actor().hasBegunPlay() && !hasAuthority()) {
      throw new IllegalStateException("Only the server may set the state of " + actor());
    }
    simulation.set(state);
    teleports += teleport ? 1 : 0;
    publish(teleport);
  }

  /** Shows the server's state to the owner and, through the transform, to everyone else. */
  final void publish(boolean teleport) {
    System.arraycopy(simulation.packed, 0, snapshot.slots, 0, simulation.packed.length);
    simulation.locate(smoother.shown);
    moveTransform(teleport);
  }

  private void moveTransform(boolean teleport) {
    NetTransform transform = actor().component(NetTransform.class);
    if (transform == null) {
      actor().setNetPosition(position().x(), position().y(), position().z());
      return;
    }
    TransformCore core = TransformCore.of(transform);
    if (teleport) {
      // The transform refuses a teleport from anyone else.
      core.driver = null;
      transform.teleport(position(), rotation());
    }
    core.driver = begun && !isDestroyed() ? this : null;
    transform.set(position(), rotation());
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
    world().removeWith(this, this::releaseTransform);
    if (hasAuthority()) {
      server = new ServerSide<>(this, simulation);
      publish(false);
    } else {
      follow();
      isKnown = true;
    }
  }

  private void releaseTransform() {
    NetTransform transform = actor().component(NetTransform.class);
    if (transform != null) {
      TransformCore.of(transform).driver = null;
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
    if (!isLocallyOwned()) {
      owner = null;
      releaseTransform();
      return;
    }
    int teleportsBefore = owner == null ? teleports - 1 : owner.teleports();
    if (owner == null || !owner.isCurrent()) {
      boolean takesOver = owner == null && isKnown;
      owner = new OwnerSide<>(this, simulation, smoother);
      if (takesOver) {
        glideFromTransform();
      }
    } else if (owner.reconcile()) {
      corrections++;
    }
    moveTransform(teleports != teleportsBefore);
  }

  /** Goes on from where the actor was drawn as a proxy, unless it has been teleported since. */
  private void glideFromTransform() {
    NetTransform transform = actor().component(NetTransform.class);
    if (transform != null && transform.isShown()) {
      Vector3fc drawn = transform.position();
      TransformCore core = TransformCore.of(transform);
      if (core.jumpsAt <= transform.time() && core.teleports == transform.teleports()) {
        smoother.glideFrom(drawn, transform.rotation());
      }
    }
  }

  @Override
  protected final void tick(float seconds) {
    if (server != null) {
      server.tick(seconds);
    } else if (owner != null && !hasAuthority()) {
      owner.tick(seconds);
      moveTransform(false);
    }
  }
}
