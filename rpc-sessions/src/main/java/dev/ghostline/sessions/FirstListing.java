package dev.ghostline.sessions;

import dev.ghostline.sessions.SessionException.Kind;
import java.net.ConnectException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Publishes a new session until the provider has been reached or the session has ended, since
 * containers start in any order. Any thread.
 */
final class FirstListing {
  private static final long PAUSE_MILLIS = 250;

  private final CompletableFuture<Session> listed = new CompletableFuture<>();
  private final ScheduledExecutorService timer;
  private volatile @Nullable SessionException unreachable;

  FirstListing(ScheduledExecutorService timer) {
    this.timer = timer;
  }

  CompletionStage<Session> publish(Hosting hosting) {
    var unused =
        hosting
            .change(UnaryOperator.identity())
            .whenComplete(
                (session, error) -> {
                  if (error == null) {
                    listed.complete(session);
                  } else {
                    onFailure(hosting, Results.explain(error));
                  }
                });
    return listed;
  }

  private void onFailure(Hosting hosting, SessionException failure) {
    if (!(failure.getCause() instanceof ConnectException)) {
      listed.completeExceptionally(failure);
      return;
    }
    unreachable = failure;
    try {
      var unused = timer.schedule(() -> publish(hosting), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException sessionsAreClosed) {
      listed.completeExceptionally(Results.closedFailure());
    }
  }

  /** When the time is up, why the provider could not be reached says more than the timeout. */
  SessionException explain(SessionException failure) {
    SessionException last = unreachable;
    return failure.kind() == Kind.TIMEOUT && last != null ? last : failure;
  }
}
