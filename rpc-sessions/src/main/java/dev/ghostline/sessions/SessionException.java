package dev.ghostline.sessions;

import org.jspecify.annotations.Nullable;

/** Why a session's operation failed. Its message is one line, and safe to log. Any thread. */
public final class SessionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The causes. */
  public enum Kind {
    /** The session or its host is gone, or none is hosted here. */
    NOT_FOUND,
    /** Every slot is taken or reserved. */
    FULL,
    /** It has started, and takes no players after that. */
    LOCKED,
    /** Its server was built from other classes, or speaks another version of the protocol. */
    SCHEMA_MISMATCH,
    /** The provider does not accept this player's credentials. */
    UNAUTHORIZED,
    /** Too many requests are waiting, or this player asks too often or holds too many slots. */
    BUSY,
    /** The provider, or the server's address, cannot be reached or gave an unusable answer. */
    UNAVAILABLE,
    /** There was no answer in time. */
    TIMEOUT,
    /** The request cannot work as it was made, such as hosting through a provider for players. */
    INVALID,
    /** It was closed first. */
    CLOSED,
    /** No session has this code, or the text is no code. */
    NO_SUCH_CODE,
    /** The host is there, but no direct path leads to it, and no relay. */
    NO_PATH
  }

  private final Kind kind;

  /** A failure with no further cause. */
  public SessionException(Kind kind, String message) {
    this(kind, message, null);
  }

  /** A failure that another one caused. */
  public SessionException(Kind kind, String message, @Nullable Throwable cause) {
    super(Texts.printable(message), cause);
    this.kind = kind;
  }

  /** The cause, for code to act on. */
  public Kind kind() {
    return kind;
  }
}
