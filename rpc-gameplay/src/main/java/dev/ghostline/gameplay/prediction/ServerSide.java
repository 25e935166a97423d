package dev.ghostline.gameplay.prediction;

import dev.ghostline.PlayerController;
import org.jspecify.annotations.Nullable;

/** What the server does: queue the owner's inputs, and apply each once at its own pace. */
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
final class ServerSide<I, S> {
  private final PredictedMovement<I, S> game;
  private final Simulation<I, S> simulation;
  private final InputQueue queue;
  private final Pacer pacer;
  private final long[] idleRow;
  private @Nullable PlayerController player;

  ServerSide(PredictedMovement<I, S> game, Simulation<I, S> simulation) {
    this.game = game;
    this.simulation = simulation;
    // It holds all that an owner can send while the server stalls.
    int capacity = Math.max(InputBatch.MOST_ROWS, OwnerSide.mostUnconfirmed(simulation.rate));
    queue = new InputQueue(capacity, simulation.rowWidth());
    pacer = new Pacer(simulation.rate);
    idleRow = new long[simulation.rowWidth()];
    player = game.owningPlayer();
  }

  void onOwnerChanged() {
    if (player != game.owningPlayer()) {
      player = game.owningPlayer();
      game.tenure++;
      queue.restart(game.applied);
      pacer.restart();
    }
  }

  /** Whether an honest client can have sent a batch. */
  boolean isValid(InputBatch batch) {
    if (batch.width != simulation.rowWidth()) {
      return false;
    }
    for (int row = batch.tenure == game.tenure ? queue.newIn(batch) - 1 : -1; row >= 0; row--) {
      I input;
      try {
        input = simulation.inputIn(batch.values, row * batch.width);
      } catch (RuntimeException malformed) {
        return false;
      }
      if (!game.isValid(input)) {
        return false;
      }
    }
    return true;
  }

  void receive(InputBatch batch) {
    if (batch.tenure == game.tenure) {
      queue.add(batch);
    }
  }

  void tick(float seconds) {
    int steps = pacer.stepsIn(seconds, queue.size());
    for (; steps > 0 && !game.isDestroyed(); steps--) {
      if (player == null || game.world().isClient()) {
        stepWithoutPlayer();
      } else {
        stepWithPlayer();
      }
    }
    if (seconds > 0 && !game.isDestroyed()) {
      useUp(pacer.catchUp(queue.size(), seconds, game.world().serverTime()));
    }
  }

  private void stepWithPlayer() {
    int taken = pacer.take(queue.size());
    if (taken == 0 && pacer.givesUp()) {
      stepWithoutPlayer();
    }
    useUp(taken);
  }

  private void useUp(int inputs) {
    // A hook may have given the pawn away, which empties the queue, or destroyed it.
    for (int left = inputs; left > 0 && queue.size() > 0 && !game.isDestroyed(); left--) {
      int row = queue.offset();
      game.applied = queue.remove();
      if (pacer.spend()) {
        apply(queue.rows, row);
      }
    }
  }

  private void stepWithoutPlayer() {
    // A local actor on a client has authority, and a player at the keys if it is theirs.
    I input = game.isLocallyOwned() ? game.sampleInput() : game.idleInput(simulation.state());
    simulation.writeRow(input, game.world().serverTime(), idleRow, 0);
    apply(idleRow, 0);
  }

  private void apply(long[] rows, int row) {
    I input = simulation.inputIn(rows, row);
    simulation.step(input);
    game.publish(false);
    game.onInput(input, simulation.viewTimeIn(rows, row));
  }
}
