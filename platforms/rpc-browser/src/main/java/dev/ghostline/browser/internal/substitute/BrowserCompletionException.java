package dev.ghostline.browser.internal.substitute;

/** As the JDK's. */
public class BrowserCompletionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BrowserCompletionException() {}

  public BrowserCompletionException(String message) {
    super(message);
  }

  public BrowserCompletionException(String message, Throwable cause) {
    super(message, cause);
  }

  public BrowserCompletionException(Throwable cause) {
    super(cause.toString(), cause);
  }
}
