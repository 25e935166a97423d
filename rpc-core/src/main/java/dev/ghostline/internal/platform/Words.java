package dev.ghostline.internal.platform;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes of an array as one little-endian {@code long}, at any index. Any thread. */
public final class Words {
  /** A constant to the JIT compiler, so the other branch costs nothing. */
  private static final boolean HAS_VAR_HANDLES = hasVarHandles();

  private Words() {}

  private static boolean hasVarHandles() {
    try {
      return ByVarHandle.get(new byte[Long.BYTES], 0) == 0;
    } catch (LinkageError absent) {
      return false;
    }
  }

  public static long get(byte[] bytes, int index) {
    return HAS_VAR_HANDLES ? ByVarHandle.get(bytes, index) : getByBytes(bytes, index);
  }

  public static void set(byte[] bytes, int index, long word) {
    if (HAS_VAR_HANDLES) {
      ByVarHandle.set(bytes, index, word);
    } else {
      setByBytes(bytes, index, word);
    }
  }

  /** How many bytes at the front of two arrays are the same, up to {@code most}. */
  public static int commonPrefix(byte[] first, byte[] second, int most) {
    int same = 0;
    while (same + Long.BYTES <= most && get(first, same) == get(second, same)) {
      same += Long.BYTES;
    }
    while (same < most && first[same] == second[same]) {
      same++;
    }
    return same;
  }

  static long getByBytes(byte[] bytes, int index) {
    long word = 0;
    for (int i = Long.BYTES - 1; i >= 0; i--) {
      word = word << Byte.SIZE | (bytes[index + i] & 0xFF);
    }
    return word;
  }

  static void setByBytes(byte[] bytes, int index, long word) {
    for (int i = 0; i < Long.BYTES; i++) {
      bytes[index + i] = (byte) (word >>> (i * Byte.SIZE));
    }
  }

  /** One machine instruction each. A class of its own, so that only it fails to link. */
  @JvmOnly
  private static final class ByVarHandle {
    private static final VarHandle WORD =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    static long get(byte[] bytes, int index) {
      return (long) WORD.get(bytes, index);
    }

    static void set(byte[] bytes, int index, long word) {
      WORD.set(bytes, index, word);
    }
  }
}
