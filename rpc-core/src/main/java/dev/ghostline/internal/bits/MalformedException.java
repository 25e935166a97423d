package dev.ghostline.internal.bits;

/**
 * What a peer sent breaks the protocol. It has no stack trace, so that a flood of them is cheap.
 */
public final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MalformedException(String problem) {
    super(problem, null, false, false);
  }

  public static void check(boolean wellFormed, String problem) {
    if (!wellFormed) {
      throw new MalformedException(problem);
    }
  }
}
