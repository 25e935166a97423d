package dev.ghostline.processor.model;

import static java.util.Objects.requireNonNull;

/** A type is missing. Another processor may yet generate it, so its user waits a round. */
public final class UnresolvedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnresolvedException(String what) {
    super(what);
  }

  public String what() {
    return requireNonNull(getMessage());
  }
}
