package dev.ghostline.gameplay.prediction;

import dev.ghostline.spi.Packer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pawn's state, and the inputs and steps that change it. */
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
final class Simulation<I, S> {
  final Packer<I> inputs;
  final PackedState<S> state;
  final int rate;

  /** The components whose commands are tied to its steps. */
  final List<Commands<?>> commands = new ArrayList<>(0);

  private final PredictedMovement<I, S> game;
  private final @Nullable Pushing<S> pushing;
  private @Nullable I input;

  @SuppressWarnings("unchecked") // Pushing asks for the movement's own S.
  Simulation(PredictedMovement<I, S> game, int rate, S initial) {
    this.game = game;
    this.rate = rate;
    inputs = Packer.of(game, 0, true);
    PackedState.requireAtMost(InputBatch.MOST_VALUES, inputs, "An input");
    state = new PackedState<>(game, 1, initial, game::locate);
    pushing = game instanceof Pushing<?> ? (Pushing<S>) game : null;
  }

  /** The length of a row: an input and its view time. */
  int rowWidth() {
    return inputs.size() + 1;
  }

  void writeRow(I value, double viewTime, long[] rows, int offset) {
    inputs.pack(value, rows, offset);
    rows[offset + inputs.size()] = Math.round(viewTime / InputBatch.TIME_UNIT);
  }

  /** An input is packed and unpacked before use too. */
  I inputIn(long[] rows, int offset) {
    input = inputs.unpack(rows, offset, input);
    return input;
  }

  double viewTimeIn(long[] rows, int offset) {
    return (double) rows[offset + inputs.size()] * InputBatch.TIME_UNIT;
  }

  boolean pushes() {
    return pushing != null;
  }

  void step(I value) {
    if (game.takesSteps()) {
      game.steps.isInStep = true;
      try {
        state.set(game.step(state.get(), value, 1f / rate));
      } finally {
        game.steps.isInStep = false;
      }
    }
  }

  /** Puts the body of a pawn that waits for an input where its state is. That state stays. */
  void standStill() {
    if (game.takesSteps()) {
      state.packOnly(game.step(state.get(), game.idleInput(state.get()), 1f / rate));
      state.load(state.packed, 0);
    }
  }

  void afterPhysics() {
    if (pushing != null && game.takesSteps()) {
      state.set(pushing.afterPhysics(state.get()));
    }
  }
}
