package dev.ghostline.archive.internal.replay.stream;

import dev.ghostline.archive.internal.replay.format.MemorySource;

/** The bytes of one stream that wait for their turn on a connection. */
final class Spool {
  private final MemorySource bytes = new MemorySource();
  private long sent;
  private boolean endSent;

  void add(byte[] block) {
    bytes.append(block);
  }

  /** No more will be added. */
  void close() {
    bytes.stop();
  }

  long waitingBytes() {
    return bytes.size() - sent;
  }

  /** Whether all has been sent, its end too. */
  boolean isDone() {
    return endSent;
  }

  /** Sends up to so many bytes, in one call or none, and returns how many. */
  int send(Line line, Line.Stream stream, int mostBytes) {
    int length = (int) Math.min(mostBytes, waitingBytes());
    boolean isLast = bytes.hasStopped() && length == waitingBytes();
    if (length > 0 || (isLast && !endSent)) {
      line.send(stream, sent == 0, isLast, bytes.read(sent, length));
      sent += length;
      endSent = isLast;
      bytes.discardBefore(sent);
    }
    return length;
  }
}
