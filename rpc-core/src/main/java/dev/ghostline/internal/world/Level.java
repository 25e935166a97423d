package dev.ghostline.internal.world;

import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One stay in a level, and how far this side has got with loading it. */
public final class Level {
  public final String name;

  /** How many travels came before it. Two stays in one level differ in this. */
  public final long epoch;

  private final Itinerary itinerary;
  private int stepsLeft;
  private boolean failed;

  Level(Itinerary itinerary, String name, long epoch) {
    this.itinerary = itinerary;
    this.name = name;
    this.epoch = epoch;
  }

  /** Whether this side has loaded it. */
  public boolean isReady() {
    return stepsLeft == 0 && !failed;
  }

  /** Keeps it unready until a stage has completed and an action has run on the game thread. */
  public <T extends @Nullable Object> void waitFor(CompletionStage<T> stage, Consumer<T> action) {
    itinerary.scene.checkMutable();
    if (!isLoading()) {
      if (isReady() && itinerary.isCurrent(this)) {
        throw new IllegalStateException(
            "The level has already been loaded; call waitFor from the onTravel listener");
      }
      return;
    }
    stepsLeft++;
    CompletionStage<?> unused =
        stage.whenComplete(
            (value, error) ->
                itinerary.gameThread.execute(
                    () -> {
                      if (error != null) {
                        fail(error);
                      } else if (isLoading()) {
                        attempt(() -> action.accept(value));
                      }
                      endStep();
                    }));
  }

  private boolean isLoading() {
    return stepsLeft > 0 && !failed && itinerary.isCurrent(this);
  }

  void beginStep() {
    stepsLeft++;
  }

  void endStep() {
    stepsLeft--;
    if (isReady() && itinerary.isCurrent(this)) {
      itinerary.listener.onReady();
    }
  }

  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (Throwable error) {
      itinerary.scene.errors().report(error);
      giveUp();
    }
  }

  /** Reports why it cannot be loaded, unless the game has moved on and may have cancelled that. */
  public void fail(Throwable error) {
    if (itinerary.isCurrent(this)) {
      Throwable cause = error.getCause();
      itinerary
          .scene
          .errors()
          .report(error instanceof CompletionException && cause != null ? cause : error);
      giveUp();
    }
  }

  private void giveUp() {
    if (isLoading()) {
      failed = true;
      itinerary.listener.onFailed();
    }
  }
}
