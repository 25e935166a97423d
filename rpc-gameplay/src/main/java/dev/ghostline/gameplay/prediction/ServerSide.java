package dev.ghostline.gameplay.prediction;

import static java.util.Objects.requireNonNull;

import dev.ghostline.PlayerController;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the server does: queue the owner's inputs, and apply each once at its own pace. */
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
final class ServerSide<I, S> {
  private final PredictedMovement<I, S> game;
  private final Simulation<I, S> simulation;
  private final InputQueue queue;
  private final Pacer pacer;
  private final long[] idleRow;
  private final InputBatch.RowReader<I> reader;
  private final Predicate<I> validator;
  private @Nullable PlayerController player;

  /** Null unless the pawn pushes. */
  private final @Nullable Bodies bodies;

  private final Neighbours neighbours = new Neighbours();

  /** The input of a step that waits for the engine's, and its view time. */
  private @Nullable I unfinished;

  private double viewTime;
  private @Nullable Throwable failure;

  ServerSide(PredictedMovement<I, S> game, Simulation<I, S> simulation) {
    this.game = game;
    this.simulation = simulation;
    // It holds all that an owner can send while the server stalls.
    int capacity = Math.max(InputBatch.MOST_ROWS, OwnerSide.mostUnconfirmed(simulation.rate));
    queue = new InputQueue(capacity, simulation.rowWidth());
    pacer = new Pacer(simulation.rate, simulation.pushes());
    idleRow = new long[simulation.rowWidth()];
    reader = simulation::inputIn;
    validator = game::isValid;
    player = game.owningPlayer();
    bodies = simulation.pushes() ? Bodies.of(game.world()) : null;
    if (bodies != null) {
      bodies.pawns.add(this);
      game.world().removeWith(game, this::leavePhysics);
    }
  }

  private void leavePhysics() {
    requireNonNull(bodies).pawns.remove(this);
    neighbours.clear();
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
    return batch.width == simulation.rowWidth()
        && (batch.tenure != game.tenure || batch.isValidAfter(queue.received(), reader, validator));
  }

  void receive(InputBatch batch) {
    if (batch.tenure == game.tenure) {
      queue.add(batch);
    }
  }

  int waiting() {
    return queue.size();
  }

  void tick(float seconds) {
    SharedPhysics physics = bodies == null ? null : bodies.physics;
    if (physics == null) {
      for (int steps = pacer.stepsIn(seconds, queue.size()); steps > 0; steps--) {
        beginStep();
        finish();
      }
    } else {
      physics.checkRate(game, simulation.rate);
      neighbours.update(game, requireNonNull(bodies), physics);
    }
    if (seconds > 0 && !game.isDestroyed()) {
      game.checkGround();
      useUp(pacer.catchUp(queue.size(), seconds, game.world().serverTime()));
      finish();
    }
    Throwable thrown = failure;
    failure = null;
    if (thrown != null) {
      throw new IllegalStateException("A step of " + game + " threw", thrown);
    }
  }

  /** Keeps what one of its steps threw within the tick of the physics. */
  void throwInItsTick(Throwable thrown) {
    failure = failure == null ? thrown : failure;
  }

  void beforePhysics() {
    beginStep();
    if (unfinished == null && !game.isDestroyed()) {
      simulation.standStill();
    }
  }

  private void beginStep() {
    if (game.isDestroyed()) {
      return;
    }
    game.checkGround();
    if (player == null || game.world().isClient()) {
      stepWithoutPlayer();
    } else {
      stepWithPlayer();
    }
  }

  void afterPhysics() {
    if (unfinished != null && !game.isDestroyed()) {
      simulation.afterPhysics();
    }
    finish();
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
    for (int left = inputs; left > 0 && isReadyForInput(); left--) {
      int sequence = queue.oldest();
      int tenure = game.tenure;
      for (int i = 0; i < simulation.commands.size(); i++) {
        simulation.commands.get(i).runBefore(sequence);
      }
      if (game.tenure == tenure && !game.isDestroyed()) {
        int row = queue.offset();
        game.applied = queue.remove();
        if (pacer.spend()) {
          begin(queue.rows, row, player);
        }
      }
    }
  }

  private boolean isReadyForInput() {
    finish();
    return queue.size() > 0 && !game.isDestroyed();
  }

  private void stepWithoutPlayer() {
    // A local actor on a client has authority, and a player at the keys if it is theirs.
    I input = game.isLocallyOwned() ? game.sampleInput() : game.idleInput(simulation.state.get());
    simulation.writeRow(input, game.world().serverTime(), idleRow, 0);
    begin(idleRow, 0, null);
  }

  private void begin(long[] rows, int row, @Nullable PlayerController from) {
    I input = simulation.inputIn(rows, row);
    viewTime = simulation.viewTimeIn(rows, row);
    game.steps.beginOnServer(game.applied, viewTime, from);
    try {
      simulation.step(input);
      unfinished = input;
    } finally {
      if (unfinished == null) {
        endStep();
      }
    }
  }

  private void finish() {
    I input = unfinished;
    unfinished = null;
    if (input == null) {
      return;
    }
    try {
      if (!game.isDestroyed()) {
        game.publish(false);
        game.onInput(input, viewTime);
      }
    } finally {
      endStep();
    }
  }

  private void endStep() {
    game.steps.end();
    for (int i = 0; i < simulation.commands.size(); i++) {
      simulation.commands.get(i).afterStep();
    }
  }
}
