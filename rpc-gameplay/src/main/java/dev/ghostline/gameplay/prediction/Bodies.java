package dev.ghostline.gameplay.prediction;

import dev.ghostline.SurvivesTransfer;
import dev.ghostline.World;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The physics of one world, and the bodies and pawns that take part in it. Each leaves as it ends,
 * which a client's local ones need not do at a transfer.
 */
final class Bodies implements SurvivesTransfer {
  @Nullable SharedPhysics physics;

  /** On a server all; on a client those that the server offers it to predict. */
  final List<SharedBody<?>> all = new ArrayList<>();

  /** On a server, the pawns that push. */
  final List<ServerSide<?, ?>> pawns = new ArrayList<>();

  /** On a client, the movement that steps the engine. */
  @Nullable PredictedMovement<?, ?> predictor;

  private final Grid grid = new Grid();

  /** The reach for which the grid was filled; NaN once a body has moved, come or gone. */
  private float gridReach = Float.NaN;

  private Bodies() {}

  static Bodies of(World world) {
    return world.subsystem(Bodies.class, unused -> new Bodies());
  }

  void onMoved() {
    gridReach = Float.NaN;
  }

  /** The places of {@link #all}, by their indices. */
  Grid grid(float reach) {
    if (reach != gridReach) {
      gridReach = reach;
      grid.reset(all.size(), reach);
      for (int i = 0; i < all.size(); i++) {
        grid.add(all.get(i).smoother.inWorld().position);
      }
    }
    return grid;
  }

  /** Lists a body or takes it off the list, as it now is. */
  void follow(SharedBody<?> body) {
    onMoved();
    boolean belongs = body.isOffered && !body.isDestroyed();
    if (belongs && body.indexInBodies < 0) {
      body.indexInBodies = all.size();
      all.add(body);
    } else if (!belongs && body.indexInBodies >= 0) {
      SharedBody<?> last = all.remove(all.size() - 1);
      if (last != body) {
        last.indexInBodies = body.indexInBodies;
        all.set(last.indexInBodies, last);
      }
      body.indexInBodies = -1;
    }
  }
}
