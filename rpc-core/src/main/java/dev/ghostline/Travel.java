package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.world.Level;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This side's arrival in a level. The level counts as loaded once the {@link World#onTravel}
 * listeners have returned and all that they wait for is done. Game thread.
 *
 * <p>If a listener throws or a wait fails, {@code onError} hears of it. A client then disconnects
 * with {@code LOAD_FAILED}, and a server lets nobody into the level.
 */
public final class Travel {
  private final Level level;

  Travel(Level level) {
    this.level = level;
  }

  /** The name that the server gave to {@link World#travel}. On a client it is the peer's text. */
  public String level() {
    return level.name;
  }

  /** Waits for work on another thread, while the world goes on ticking. */
  public void waitFor(CompletionStage<?> loading) {
    waitFor(loading, unused -> {});
  }

  /**
   * Waits for work on another thread, and then runs an action on the game thread, such as placing
   * the level's actors. The action does not run if the world has travelled on or closed by then.
   *
   * @throws IllegalStateException if the level already counts as loaded
   */
  public <T extends @Nullable Object> void waitFor(CompletionStage<T> loading, Consumer<T> then) {
    level.waitFor(requireNonNull(loading), requireNonNull(then));
  }
}
