package dev.ghostline.internal.io;

/**
 * What a peer sent breaks the protocol. It has no stack trace, so that a flood of them is cheap.
 */
public final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Whether the data is sound, and only larger than this side accepts. */
  public final boolean isOverLimit;

  public MalformedException(String problem) {
    this(problem, false);
  }

  private MalformedException(String problem, boolean isOverLimit) {
    super(problem, null, false, false);
    this.isOverLimit = isOverLimit;
  }

  /** For state that small updates have made larger than a client accepts. */
  public static void checkStateSize(long bytes, int mostBytes) {
    checkSize("a property", bytes, mostBytes);
  }

  public static void checkSize(String what, long bytes, int mostBytes) {
    if (bytes > mostBytes) {
      throw new MalformedException(
          what + " has " + bytes + " bytes, over this client's limit of " + mostBytes, true);
    }
  }

  public static void check(boolean wellFormed, String problem) {
    if (!wellFormed) {
      throw new MalformedException(problem);
    }
  }
}
