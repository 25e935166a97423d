package dev.ghostline.gameplay.prediction;

import dev.ghostline.PlayerController;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** On the server, the bodies that one pawn's owner predicts: the nearest within reach. */
final class Neighbours {
  /** A body stays until it is this much further than would let it in, so that none flickers. */
  private static final float HYSTERESIS = 1.25f;

  private final List<SharedBody<?>> chosen = new ArrayList<>();
  private @Nullable PlayerController player;

  void clear() {
    while (!chosen.isEmpty()) {
      remove(chosen.size() - 1);
    }
  }

  void update(PredictedMovement<?, ?> pawn, Bodies bodies, SharedPhysics physics) {
    // No client predicts a pawn that is local, or was torn off.
    PlayerController predictor = pawn.netId() == 0 ? null : pawn.owningPlayer();
    if (player != predictor || !pawn.takesSteps()) {
      clear();
      player = predictor;
    }
    if (player == null || !pawn.takesSteps()) {
      return;
    }
    Vector3fc at = pawn.position();
    for (int i = chosen.size() - 1; i >= 0; i--) {
      SharedBody<?> body = chosen.get(i);
      if (body.isDestroyed()
          || body.isHeld()
          || i >= physics.mostBodies
          || distance(body, at) > HYSTERESIS * physics.reach) {
        remove(i);
      }
    }
    Grid grid = bodies.grid(physics.reach);
    for (int i = grid.search(at) - 1; i >= 0; i--) {
      SharedBody<?> body = bodies.all.get(grid.found(i));
      float distance = distance(body, at);
      if (distance <= physics.reach
          && body.actor() != pawn.actor()
          && !body.isPredictedBy(player)
          && !body.isHeld()
          && (chosen.size() < physics.mostBodies || removeFurthest(at, HYSTERESIS * distance))) {
        chosen.add(body);
        body.predictors.add(player);
        body.actor().forceNetUpdate();
      }
    }
  }

  /** Returns false if none is further than a distance. */
  private boolean removeFurthest(Vector3fc at, float beyond) {
    int furthest = -1;
    float most = beyond;
    for (int i = 0; i < chosen.size(); i++) {
      float distance = distance(chosen.get(i), at);
      if (distance > most) {
        most = distance;
        furthest = i;
      }
    }
    if (furthest >= 0) {
      remove(furthest);
    }
    return furthest >= 0;
  }

  private void remove(int index) {
    SharedBody<?> body = chosen.remove(index);
    body.predictors.remove(player);
    if (!body.isDestroyed()) {
      body.actor().forceNetUpdate();
    }
  }

  private static float distance(SharedBody<?> body, Vector3fc at) {
    return body.smoother.inWorld().position.distance(at);
  }
}
