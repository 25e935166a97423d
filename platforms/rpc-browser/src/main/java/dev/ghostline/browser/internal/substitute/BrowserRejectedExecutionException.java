package dev.ghostline.browser.internal.substitute;

/** As the JDK's. */
public class BrowserRejectedExecutionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BrowserRejectedExecutionException() {}

  public BrowserRejectedExecutionException(String message) {
    super(message);
  }
}
