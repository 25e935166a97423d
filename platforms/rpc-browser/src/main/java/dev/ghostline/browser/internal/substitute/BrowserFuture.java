package dev.ghostline.browser.internal.substitute;

/** What a page can do with a future, which is anything but wait. */
public interface BrowserFuture<T> {
  boolean cancel(boolean interrupts);

  boolean isCancelled();

  boolean isDone();
}
