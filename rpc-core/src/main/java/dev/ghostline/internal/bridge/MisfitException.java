package dev.ghostline.internal.bridge;

/** A value that an older build allowed, and the present one does not. It has no stack trace. */
public final class MisfitException extends RuntimeException {
  private static final long serialVersionUID = 1;

  MisfitException(String problem) {
    super(problem, null, false, false);
  }

  static void check(boolean fits, String problem) {
    if (!fits) {
      throw new MisfitException(problem);
    }
  }
}
