package dev.ghostline.browser.internal.substitute;

/** As the JDK's. */
public class BrowserTimeoutException extends Exception {
  private static final long serialVersionUID = 1;

  public BrowserTimeoutException() {}

  public BrowserTimeoutException(String message) {
    super(message);
  }
}
