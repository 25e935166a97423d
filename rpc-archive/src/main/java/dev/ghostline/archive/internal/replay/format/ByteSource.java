package dev.ghostline.archive.internal.replay.format;

/** The bytes of a replay, to which more may come. Trouble is an {@link UncheckedIOException}. */
public interface ByteSource extends AutoCloseable {
  long size();

  /** They must be there. */
  byte[] read(long offset, int length);

  /** Whether it is certain that no more will come, whatever the bytes say. */
  default boolean hasStopped() {
    return false;
  }

  /** Says that nothing before an offset will be read again. */
  default void discardBefore(long offset) {}

  @Override
  void close();
}
