package dev.ghostline.processor;

import static java.util.Objects.requireNonNull;

/** A type is missing. Another processor may yet generate it, so its user waits a round. */
final class UnresolvedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnresolvedException(String what) {
    super(what);
  }

  String what() {
    return requireNonNull(getMessage());
  }
}
