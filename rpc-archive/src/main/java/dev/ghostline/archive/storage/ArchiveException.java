package dev.ghostline.archive.storage;

/**
 * Says why a file cannot be read or written: it is damaged, of a later format or of another kind,
 * or it holds what today's classes cannot. Any thread.
 */
public final class ArchiveException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** With a message that names the cause. */
  public ArchiveException(String message) {
    super(message);
  }

  /** The same, for something that was thrown on the way. */
  public ArchiveException(String message, Throwable cause) {
    super(message, cause);
  }
}
