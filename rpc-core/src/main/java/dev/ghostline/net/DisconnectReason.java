package dev.ghostline.net;

import dev.ghostline.internal.io.PeerText;

/**
 * Why a connection ended, or never began.
 *
 * @param kind the cause, for code to act on
 * @param message the details, for people; it may be the peer's text
 */
public record DisconnectReason(Kind kind, String message) {
  /** The causes. */
  public enum Kind {
    /** The client closed. */
    LEFT,
    /** The server closed. */
    SERVER_SHUTDOWN,
    /** Nothing was heard for too long, or the server never answered. */
    TIMEOUT,
    /** The game kicked the player. */
    KICKED,
    /** A {@code _Validate} hook returned false or threw. */
    VALIDATION_FAILED,
    /** The {@code preLogin} hook refused, or a rejoin token was no longer good. */
    REFUSED,
    /** The server has as many players as it allows. */
    SERVER_FULL,
    /** The two ends speak different versions of the protocol. */
    VERSION_MISMATCH,
    /** The two ends were built from different classes; the message names them. */
    SCHEMA_MISMATCH,
    /** One end chose plaintext and the other did not. */
    ENCRYPTION_MISMATCH,
    /** The server's key is not the one that the client pinned. */
    WRONG_KEY,
    /** A newer connection from the same address or player took over. */
    REPLACED,
    /** More reliable data was waiting to be acknowledged than the limit allows. */
    BACKLOG_OVERFLOW,
    /** An actor's state was larger than this client accepts. */
    LIMIT_EXCEEDED,
    /** The peer sent something that breaks the protocol. */
    MALFORMED,
    /**
     * The client could not load the level, or not in time, or could not construct its controller.
     */
    LOAD_FAILED,
    /** The player has moved to another server. Their client follows, unless it was closing. */
    TRANSFERRED
  }

  /** Safe to log: control characters in the message are escaped. */
  @Override
  public String toString() {
    return message.isEmpty() ? kind.name() : kind + ": " + PeerText.escape(message);
  }
}
