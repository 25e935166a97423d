package dev.ghostline.internal.link.lane;

import java.util.Arrays;

/** The live part of an endless byte stream, in one array so that a message is never split. */
final class ByteWindow {
  private static final byte[] NOTHING = {};
  private static final int KEPT_BYTES = 1024;
  private static final int MOST_VAR_BYTES = 10;
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private byte[] bytes = NOTHING;

  /** The stream offset of {@code bytes[0]}. */
  private long origin;

  private long start;
  private long end;

  /** The most that was in use since {@link #shrink}. */
  private long peakBytes;

  byte[] array() {
    return bytes;
  }

  int indexOf(long offset) {
    return (int) (offset - origin);
  }

  long start() {
    return start;
  }

  long end() {
    return end;
  }

  void put(long offset, byte[] source, int from, int length) {
    long newEnd = Math.max(end, offset + length);
    makeRoom(newEnd);
    System.arraycopy(source, from, bytes, indexOf(offset), length);
    end = newEnd;
  }

  /** Appends a number as {@code BitWriter.writeVar} does. */
  void appendVar(long value) {
    makeRoom(end + MOST_VAR_BYTES);
    int index = indexOf(end);
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[index++] = (byte) (rest | 0x80);
    }
    bytes[index] = (byte) rest;
    end = origin + index + 1;
  }

  private void makeRoom(long newEnd) {
    peakBytes = Math.max(peakBytes, newEnd - start);
    if (newEnd - origin > bytes.length) {
      int needed = Math.toIntExact(newEnd - start);
      int roomy = (int) Math.min(LARGEST_ARRAY, Math.max(256, needed * 3L / 2));
      byte[] target = needed <= bytes.length * 3L / 4 ? bytes : new byte[roomy];
      System.arraycopy(bytes, indexOf(start), target, 0, (int) (end - start));
      bytes = target;
      origin = start;
    }
  }

  /** Lets go of everything below an offset. */
  void release(long offset) {
    start = offset;
  }

  /** Gives back the memory of a burst, once no other has needed half of it since the last call. */
  void shrink() {
    if (bytes.length > KEPT_BYTES + 2 * peakBytes) {
      bytes = Arrays.copyOfRange(bytes, indexOf(start), indexOf(end));
      origin = start;
    }
    peakBytes = end - start;
  }
}
