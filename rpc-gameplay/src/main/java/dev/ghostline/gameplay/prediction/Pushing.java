package dev.ghostline.gameplay.prediction;

/**
 * For a {@link PredictedMovement} whose pawn is a body in the {@link SharedPhysics}. Its {@code
 * step} puts that body as the state has it, and applies the input. Then the engine steps, and
 * {@link #afterPhysics} reads the outcome. While the server waits for an input, it calls {@code
 * step} with the idle one and discards the result. Its owner predicts the {@link SharedBody}s
 * nearby too. A client predicts one such pawn at a time: the first that it owns. Game thread.
 *
 * @param <S> the state
 */
public interface Pushing<S> {
  /** The state once the engine has moved the pawn's body. It runs again in replays. */
  S afterPhysics(S state);
}
