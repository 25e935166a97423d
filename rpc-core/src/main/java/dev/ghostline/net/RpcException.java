package dev.ghostline.net;

/**
 * Why a call that returns a future failed. Throw one from an {@code _Implementation} to tell the
 * caller why; of any other exception the caller learns only that there was one. Any thread may make
 * one.
 */
public final class RpcException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong. */
  public enum Kind {
    /** The implementation threw an {@code RpcException}, whose message this one carries. */
    REJECTED,
    /**
     * The implementation threw something else, which the other end reported to its {@code onError}.
     */
    ERROR,
    /** The call was dropped, and did not run. */
    DROPPED,
    /** The connection ended first. The call may have run. */
    DISCONNECTED,
    /** No result came within the call timeout. The call may have run. */
    TIMEOUT
  }

  private final Kind kind;

  /** Rejects a call, with a message that the caller will see. */
  public RpcException(String message) {
    this(Kind.REJECTED, message);
  }

  /**
   * A failure of any kind. Only one that is {@link Kind#REJECTED} passes its message to a caller.
   */
  public RpcException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  /** What went wrong. */
  public Kind kind() {
    return kind;
  }
}
