package dev.ghostline.gameplay.prediction;

import static java.util.Objects.requireNonNull;

import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** On an owner's client, the bodies that it steps and rolls back with its pawn. */
final class PredictedBodies {
  /**
   * A body that enters has about twice the view's delay to make up, and may go half as fast again.
   */
  private static final float ENTERING_DELAYS = 4;

  private final PredictedMovement<?, ?> pawn;
  private final Bodies bodies;
  private final int rate;
  private final int historySteps;
  private final List<SharedBody<?>> predicted = new ArrayList<>();

  /** Those that enter in this frame. */
  private final List<SharedBody<?>> entering = new ArrayList<>();

  private final List<StepHistory> spareHistories = new ArrayList<>();

  PredictedBodies(PredictedMovement<?, ?> pawn, int rate, int historySteps) {
    this.pawn = pawn;
    this.rate = rate;
    this.historySteps = historySteps;
    bodies = Bodies.of(pawn.world());
  }

  /** Null while the world has none. */
  private @Nullable SharedPhysics physics() {
    return bodies.predictor == pawn ? bodies.physics : null;
  }

  boolean mayStep(int unconfirmed) {
    return bodies.physics == null || unconfirmed <= bodies.physics.mostSteps;
  }

  /** Lets go of those that are no longer offered, and returns whether any is ready to enter. */
  boolean select() {
    bodies.predictor = bodies.predictor == null ? pawn : bodies.predictor;
    boolean predicts = physics() != null && pawn.takesSteps();
    simulateOwnBody(predicts);
    for (int i = predicted.size() - 1; i >= 0; i--) {
      SharedBody<?> body = predicted.get(i);
      if (!predicts || body.indexInBodies < 0 || body.isHeld() || body.hasAuthority()) {
        release(predicted.remove(i));
      }
    }
    entering.clear();
    for (int i = 0; predicts && i < bodies.all.size(); i++) {
      SharedBody<?> body = bodies.all.get(i);
      if (!body.isPredicted()
          && predicted.size() + entering.size() < requireNonNull(physics()).mostBodies
          && !body.hasAuthority()
          && !body.isHeld()
          && body.actor() != pawn.actor()
          && isKnown(body)) {
        entering.add(body);
      }
    }
    return !entering.isEmpty();
  }

  private void simulateOwnBody(boolean simulated) {
    SharedBody<?> own = pawn.actor().component(SharedBody.class);
    if (own != null) {
      own.simulate(simulated && !own.isDestroyed());
    }
  }

  /** Whether the state that has arrived is the body's in the tick of the pawn's. */
  private boolean isKnown(SharedBody<?> body) {
    double time = pawn.actor().updateTime();
    return body.actor().updateTime() <= time && pawn.world().unchangedUntil(body.actor()) >= time;
  }

  private void release(SharedBody<?> body) {
    spareHistories.add(requireNonNull(body.history));
    body.history = null;
    body.drive(false);
    body.simulate(false);
  }

  void end() {
    predicted.forEach(this::release);
    predicted.clear();
    simulateOwnBody(false);
    bodies.predictor = bodies.predictor == pawn ? null : bodies.predictor;
  }

  PackedState.Match compare(int step, float tolerance) {
    PackedState.Match worst = PackedState.Match.SAME;
    for (int i = 0; i < predicted.size(); i++) {
      SharedBody<?> body = predicted.get(i);
      if (isKnown(body)) {
        worst =
            worst.worse(
                body.state.compare(requireNonNull(body.history), step, body.snapshot, tolerance));
      }
    }
    return worst;
  }

  /** Puts all as they were after a step: as the server says, or else as they were predicted. */
  void rollBack(int step, float blend) {
    for (int i = 0; i < predicted.size(); i++) {
      predicted.get(i).smoother.remember(blend);
    }
    for (int i = 0; i < entering.size(); i++) {
      SharedBody<?> body = entering.get(i);
      body.history = historyFor(body);
      predicted.add(body);
      body.simulate(true);
    }
    for (int i = 0; i < predicted.size(); i++) {
      rollBack(predicted.get(i), step);
    }
  }

  private StepHistory historyFor(SharedBody<?> body) {
    for (int i = spareHistories.size() - 1; i >= 0; i--) {
      if (spareHistories.get(i).stateWidth == body.state.packed.length) {
        return spareHistories.remove(i);
      }
    }
    return new StepHistory(historySteps, 0, body.state.packed.length);
  }

  private <S> void rollBack(SharedBody<S> body, int step) {
    StepHistory history = requireNonNull(body.history);
    if (isKnown(body)) {
      history.putState(step, body.snapshot.slots);
    }
    body.state.load(history.states, history.stateAt(step));
    body.restore(body.state.get());
    body.smoother.reset();
  }

  /**
   * Steps the engine.
   *
   * @param isDrawn false for all but the last two steps of a replay, whose places nobody sees
   */
  boolean step(int step, boolean isDrawn) {
    SharedPhysics physics = physics();
    if (physics == null || !pawn.takesSteps()) {
      return false;
    }
    physics.checkRate(pawn, rate);
    physics.step(1f / rate);
    for (int i = 0; i < predicted.size(); i++) {
      SharedBody<?> body = predicted.get(i);
      if (!body.isDestroyed()) {
        requireNonNull(body.history).putState(step, body.saveAndPack(isDrawn));
      }
    }
    return true;
  }

  /** After a replay, has each glide from where it was drawn. */
  void absorb(float blend, float smoothingSeconds) {
    for (int i = 0; i < predicted.size(); i++) {
      SharedBody<?> body = predicted.get(i);
      NetTransform transform = body.actor().component(NetTransform.class);
      int teleports = transform == null ? 0 : transform.teleports();
      body.smoother.smoothingSeconds = smoothingSeconds;
      if (teleports == body.teleports && !entering.contains(body)) {
        body.smoother.absorb(blend);
      } else {
        body.smoother.snap();
      }
      body.teleports = isKnown(body) ? teleports : body.teleports;
    }
  }

  void show(float blend, float seconds) {
    for (int i = 0; i < predicted.size(); i++) {
      SharedBody<?> body = predicted.get(i);
      if (!body.isDestroyed()) {
        body.smoother.show(blend, seconds);
        if (entering.remove(body)) {
          glideIn(body, blend);
        }
        body.drive(true);
      }
    }
  }

  /** Starts from where this frame would have drawn it as a proxy. */
  private void glideIn(SharedBody<?> body, float blend) {
    NetTransform transform = body.actor().component(NetTransform.class);
    if (transform != null) {
      float seconds = ENTERING_DELAYS * (float) ViewClock.of(pawn.world()).delay();
      body.smoother.takeOver(transform, blend, Math.max(body.smoother.smoothingSeconds, seconds));
    }
  }
}
