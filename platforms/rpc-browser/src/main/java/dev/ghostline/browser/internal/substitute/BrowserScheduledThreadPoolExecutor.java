package dev.ghostline.browser.internal.substitute;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** The page's timers. */
@SuppressWarnings("unused") // The signatures are the original's.
public final class BrowserScheduledThreadPoolExecutor implements BrowserScheduledExecutorService {
  private boolean isShutdown;

  public BrowserScheduledThreadPoolExecutor(int threads, BrowserThreadFactory factory) {}

  public void setRemoveOnCancelPolicy(boolean removes) {}

  @Override
  public BrowserScheduledFuture<?> schedule(Callable<?> task, long delay, TimeUnit unit) {
    if (isShutdown) {
      throw new RejectedExecutionException("The timer is shut down");
    }
    Scheduled scheduled = new Scheduled();
    scheduled.unlessDoneIn(
        delay,
        unit,
        () -> {
          try {
            if (!isShutdown) {
              scheduled.complete(task.call());
            }
          } catch (Exception e) {
            scheduled.completeExceptionally(e);
          }
        });
    return scheduled;
  }

  /** Never runs it: sessions only watch a hosted server this way, and a page hosts none. */
  public BrowserScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long first, long delay, TimeUnit unit) {
    return new Scheduled();
  }

  public List<Runnable> shutdownNow() {
    isShutdown = true;
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return isShutdown;
  }

  private static final class Scheduled extends BrowserCompletableFuture<Object>
      implements BrowserScheduledFuture<Object> {}
}
