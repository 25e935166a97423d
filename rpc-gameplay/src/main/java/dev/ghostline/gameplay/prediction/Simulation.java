package dev.ghostline.gameplay.prediction;

import dev.ghostline.spi.Packer;
import org.jspecify.annotations.Nullable;

/**
 * A pawn's state, and the steps that change it. Every input and state is packed and unpacked before
 * use, so that the owner and the server go on from exactly the same values.
 */
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
final class Simulation<I, S> {
  final Packer<I> inputs;
  final Packer<S> states;
  final int rate;

  /** {@link #state} as integers. */
  final long[] packed;

  private final PredictedMovement<I, S> game;
  private @Nullable I input;
  private @Nullable S checked;
  private S state;

  Simulation(PredictedMovement<I, S> game, int rate, S initial) {
    this.game = game;
    this.rate = rate;
    inputs = Packer.of(game, 0, true);
    states = Packer.of(game, 1, false);
    requireAtMost(InputBatch.MOST_VALUES, inputs, "An input");
    requireAtMost(Snapshot.MOST_VALUES, states, "A state");
    packed = new long[states.size()];
    states.pack(initial, packed, 0);
    state = states.unpack(packed, 0, null);
  }

  private static void requireAtMost(int most, Packer<?> packer, String what) {
    if (packer.size() > most) {
      throw new IllegalArgumentException(
          what + " may hold " + most + " values, but this one has " + packer.size());
    }
  }

  /** The length of a row: an input and its view time. */
  int rowWidth() {
    return inputs.size() + 1;
  }

  S state() {
    return state;
  }

  void set(S value) {
    states.pack(value, packed, 0);
    state = states.unpack(packed, 0, state);
  }

  /** Throws if no state packs to these integers. */
  void check(long[] slots) {
    checked = states.unpack(slots, 0, checked);
  }

  void load(long[] from) {
    if (!StepHistory.holds(from, 0, packed, packed.length)) {
      System.arraycopy(from, 0, packed, 0, packed.length);
      state = states.unpack(packed, 0, state);
    }
  }

  void writeRow(I value, double viewTime, long[] rows, int offset) {
    inputs.pack(value, rows, offset);
    rows[offset + inputs.size()] = Math.round(viewTime / InputBatch.TIME_UNIT);
  }

  I inputIn(long[] rows, int offset) {
    input = inputs.unpack(rows, offset, input);
    return input;
  }

  double viewTimeIn(long[] rows, int offset) {
    return (double) rows[offset + inputs.size()] * InputBatch.TIME_UNIT;
  }

  void step(I value) {
    set(game.step(state, value, 1f / rate));
  }

  void locate(Smoother.Place place) {
    game.locate(state, place.position, place.rotation);
  }
}
