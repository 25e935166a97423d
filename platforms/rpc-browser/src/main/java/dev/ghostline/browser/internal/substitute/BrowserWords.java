package dev.ghostline.browser.internal.substitute;

/** Wasm GC has no wide loads from an array of bytes. */
public final class BrowserWords {
  private BrowserWords() {}

  public static long get(byte[] bytes, int index) {
    return (halfAt(bytes, index) & 0xFFFFFFFFL)
        | (long) halfAt(bytes, index + Integer.BYTES) << Integer.SIZE;
  }

  private static int halfAt(byte[] bytes, int at) {
    return (bytes[at] & 0xFF)
        | (bytes[at + 1] & 0xFF) << 8
        | (bytes[at + 2] & 0xFF) << 16
        | bytes[at + 3] << 24;
  }

  public static void set(byte[] bytes, int index, long word) {
    for (int at = index; at < index + Long.BYTES; at++, word >>>= Byte.SIZE) {
      bytes[at] = (byte) word;
    }
  }

  public static int commonPrefix(byte[] first, byte[] second, int most) {
    int same = 0;
    while (same < most && first[same] == second[same]) {
      same++;
    }
    return same;
  }
}
