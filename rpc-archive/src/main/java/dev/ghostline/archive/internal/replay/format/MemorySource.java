package dev.ghostline.archive.internal.replay.format;

import java.util.Arrays;

/** Bytes that arrive in pieces, as those of a clip do. */
public final class MemorySource implements ByteSource {
  private byte[] kept = {};
  private int keptBytes;
  private long firstOffset;
  private boolean stopped;

  public void append(byte[] piece) {
    if (!stopped) {
      if (piece.length > kept.length - keptBytes) {
        kept = Arrays.copyOf(kept, Math.max(keptBytes + piece.length, keptBytes + keptBytes / 2));
      }
      System.arraycopy(piece, 0, kept, keptBytes, piece.length);
      keptBytes += piece.length;
    }
  }

  /** Takes no more. */
  public void stop() {
    stopped = true;
  }

  public int keptBytes() {
    return keptBytes;
  }

  @Override
  public boolean hasStopped() {
    return stopped;
  }

  @Override
  public long size() {
    return firstOffset + keptBytes;
  }

  @Override
  public byte[] read(long offset, int length) {
    int from = (int) (offset - firstOffset);
    return Arrays.copyOfRange(kept, from, from + length);
  }

  @Override
  public void discardBefore(long offset) {
    int dropped = (int) (offset - firstOffset);
    // Not every time, or a long queue would be moved for each block.
    if (dropped > keptBytes / 2) {
      kept = Arrays.copyOfRange(kept, dropped, keptBytes);
      keptBytes = kept.length;
      firstOffset = offset;
    }
  }

  @Override
  public void close() {
    stop();
    discardBefore(size());
  }
}
