package dev.ghostline.gameplay.prediction;

import dev.ghostline.gameplay.interpolation.NetTransform;
import org.jspecify.annotations.Nullable;

/**
 * For a {@link PredictedMovement} or a {@link SharedBody} that can stand on something that moves,
 * such as a lift or a raft. While it does, its state and what its {@code locate} writes are
 * relative to that ground, so they do not depend on where that is. Every client draws it on the
 * ground as it draws that. {@link Steps} converts a place when it steps on or off. Game thread.
 *
 * @param <S> the state
 */
public interface Grounded<S> {
  /**
   * What a state is relative to, or null for the world. A state can hold the ground's {@code
   * netId()}, for {@code World.findActor}. The ground must be relevant to whoever predicts on it.
   */
  @Nullable NetTransform groundOf(S state);

  /**
   * A saved state as it is to be restored. A spawned actor has a new {@code netId()} after a
   * restore, so a state that holds one takes this ground's instead.
   *
   * @param ground what it was relative to; null for the world, and if that is not there
   */
  default S restoredOn(@Nullable NetTransform ground, S state) {
    return state;
  }
}
