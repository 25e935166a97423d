package dev.ghostline.gameplay.prediction;

import dev.ghostline.ActorComponent;
import dev.ghostline.annotation.NetClass;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Steps the game's own physics engine, in time with the pawns that are {@link Pushing}. A world has
 * at most one, on any actor that both ends have. The server steps it with one input of each pawn. A
 * client steps it with its own pawn, and again in each replay. Game thread.
 *
 * <p>A subclass is a {@code @NetClass}.
 */
@NetClass
public abstract class SharedPhysics extends ActorComponent {
  /** A client refuses to predict more bodies than this, whatever a server offers. */
  static final int MOST_BODIES = 64;

  final int rate;
  float reach = 5;
  int mostBodies = 12;
  int mostSteps;

  private final Pacer pacer;

  /** The first that a body's hook threw in this tick, so that it costs no other its turn. */
  private @Nullable Throwable failure;

  /**
   * For a subclass's constructor.
   *
   * @param stepsPerSecond the same as that of the pawns
   */
  protected SharedPhysics(int stepsPerSecond) {
    rate = PredictedMovement.checkRate(stepsPerSecond);
    mostSteps = rate;
    pacer = new Pacer(rate, /* sharesPhysics= */ true);
  }

  /** Steps the engine once. It runs again in replays, so it must have no other effects. */
  protected abstract void step(float seconds);

  /**
   * Sets within what distance of a pawn its owner predicts bodies; 5 by default. The server's
   * choice counts.
   */
  public final void setReach(float distance) {
    if (!(distance >= 0)) {
      throw new IllegalArgumentException("The reach cannot be " + distance);
    }
    reach = distance;
  }

  /**
   * Bounds the work of one correction, of which a frame has at most one. Call it on both ends.
   *
   * @param bodies how many a client predicts, the nearest first: 0 to 64, and 12 by default
   * @param steps how many a pawn takes with no word from the server before it waits; by default
   *     those of a second. With fewer than a round trip holds, it stutters.
   */
  public final void setMaxResimulated(int bodies, int steps) {
    if (bodies < 0 || bodies > MOST_BODIES || steps < 1) {
      throw new IllegalArgumentException(
          "A correction replays 0 to 64 bodies for at least one step, not "
              + bodies
              + " for "
              + steps);
    }
    mostBodies = bodies;
    mostSteps = steps;
  }

  final void checkRate(PredictedMovement<?, ?> pawn, int pawnRate) {
    if (pawnRate != rate) {
      throw new IllegalStateException(
          pawn + " takes " + pawnRate + " steps a second, but " + this + " takes " + rate);
    }
  }

  @Override
  protected final void beginPlay() {
    Bodies bodies = Bodies.of(world());
    // A client may get a successor before it loses the first.
    if (bodies.physics != null && !world().isClient()) {
      throw new IllegalStateException(
          "A world has one SharedPhysics, and this one has "
              + bodies.physics
              + " already. Let that step both engines");
    }
    bodies.physics = this;
    world().removeWith(this, () -> bodies.physics = bodies.physics == this ? null : bodies.physics);
  }

  @Override
  protected final void tick(float seconds) {
    Bodies bodies = Bodies.of(world());
    if (bodies.physics != this || (world().isClient() && bodies.pawns.isEmpty())) {
      return;
    }
    failure = null;
    forEachBody(bodies, body -> body.simulate(!body.isHeld()));
    int waiting = 0;
    for (int i = 0; i < bodies.pawns.size(); i++) {
      waiting = Math.max(waiting, bodies.pawns.get(i).waiting());
    }
    for (int steps = pacer.stepsIn(seconds, waiting); steps > 0; steps--) {
      forEachPawn(bodies, ServerSide::beforePhysics);
      step(1f / rate);
      forEachPawn(bodies, ServerSide::afterPhysics);
    }
    forEachBody(bodies, SharedBody::publish);
    bodies.onMoved();
    if (failure != null) {
      throw new IllegalStateException("A body of " + this + " threw", failure);
    }
  }

  private void forEachBody(Bodies bodies, Consumer<SharedBody<?>> action) {
    for (int i = 0; i < bodies.all.size(); i++) {
      try {
        action.accept(bodies.all.get(i));
      } catch (RuntimeException | Error e) {
        failure = failure == null ? e : failure;
      }
    }
  }

  /** A pawn's hook may end pawns, and one that throws must not cost the others their step. */
  private static void forEachPawn(Bodies bodies, Consumer<ServerSide<?, ?>> action) {
    for (int i = bodies.pawns.size() - 1; i >= 0; i = Math.min(i, bodies.pawns.size()) - 1) {
      ServerSide<?, ?> pawn = bodies.pawns.get(i);
      try {
        action.accept(pawn);
      } catch (RuntimeException | Error e) {
        pawn.throwInItsTick(e);
      }
    }
  }
}
