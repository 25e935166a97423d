package dev.ghostline.browser.internal.substitute;

import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** What sessions ask of their timer. */
public interface BrowserScheduledExecutorService {
  BrowserScheduledFuture<?> schedule(Callable<?> task, long delay, TimeUnit unit);

  boolean isShutdown();
}
