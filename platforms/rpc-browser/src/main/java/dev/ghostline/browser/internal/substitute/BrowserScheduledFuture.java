package dev.ghostline.browser.internal.substitute;

/** A task that a timer will run. */
public interface BrowserScheduledFuture<T> extends BrowserFuture<T> {}
