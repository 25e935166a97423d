package dev.ghostline.browser.internal.substitute;

/** Never asked. */
public interface BrowserThreadFactory {
  Thread newThread(Runnable task);
}
