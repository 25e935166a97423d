package dev.ghostline.internal.keep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * Values that say what they are: a quantized number, or one of those that a marshaler writes. So a
 * save can be read without the marshaler, and whatever the range has become.
 */
public final class Tokens {
  /** Follows a marshaler's last value. */
  public static final int END = 0;

  private static final int FALSE = 1;
  private static final int TRUE = 2;
  private static final int INTEGER = 3;
  private static final int FLOAT = 4;
  private static final int DOUBLE = 5;
  private static final int TEXT = 6;
  private static final int BYTES = 7;

  private Tokens() {}

  static void writeBoolean(BitWriter out, boolean value) {
    out.writeWord(value ? TRUE : FALSE, Byte.SIZE);
  }

  static void writeInteger(BitWriter out, long value) {
    out.writeWord(INTEGER, Byte.SIZE);
    out.writeVar(Bits.zigzag(value));
  }

  static void writeFloat(BitWriter out, float value) {
    out.writeWord(
        FLOAT | (Float.floatToIntBits(value) & 0xFFFFFFFFL) << Byte.SIZE, Byte.SIZE + Float.SIZE);
  }

  /** In four bytes where those hold it. */
  static void writeReal(BitWriter out, double value) {
    if ((float) value == value) {
      writeFloat(out, (float) value);
    } else {
      out.writeWord(DOUBLE, Byte.SIZE);
      out.write(Double.doubleToLongBits(value), Double.SIZE);
    }
  }

  /** Writes what {@link #read} returns, and returns false for anything else. */
  public static boolean write(BitWriter out, @Nullable Object value) {
    if (value instanceof Boolean truth) {
      writeBoolean(out, truth);
    } else if (value instanceof Float || value instanceof Double) {
      writeReal(out, ((Number) value).doubleValue());
    } else if (value instanceof Long || value instanceof Integer) {
      writeInteger(out, ((Number) value).longValue());
    } else if (value instanceof String text) {
      out.writeWord(TEXT, Byte.SIZE);
      out.writeSized(text.getBytes(UTF_8));
    } else if (value instanceof byte[] bytes) {
      out.writeWord(BYTES, Byte.SIZE);
      out.writeSized(bytes);
    } else {
      return false;
    }
    return true;
  }

  /**
   * A {@code Boolean}, {@code Long}, {@code Float}, {@code Double}, {@code String} or {@code
   * byte[]}; null at the end.
   */
  public static @Nullable Object read(BitReader in) {
    int kind = in.readInt(Byte.SIZE);
    return switch (kind) {
      case END -> null;
      case FALSE, TRUE -> kind == TRUE;
      case INTEGER -> Bits.unzigzag(in.readVar());
      case FLOAT -> Float.intBitsToFloat((int) in.read(Float.SIZE));
      case DOUBLE -> Double.longBitsToDouble(in.read(Double.SIZE));
      case TEXT -> readText(in);
      case BYTES -> in.readSized(Integer.MAX_VALUE);
      default -> throw new MalformedException("a value is of an unknown kind");
    };
  }

  public static <T> T read(BitReader in, Class<T> type) {
    Object value = read(in);
    MalformedException.check(type.isInstance(value), "a value is not of the kind that is read");
    return type.cast(requireNonNull(value));
  }

  /** A length and UTF-8, with no kind before them. */
  public static String readText(BitReader in) {
    return new String(in.readSized(Integer.MAX_VALUE), UTF_8);
  }

  public static void writeText(BitWriter out, String text) {
    out.writeSized(text.getBytes(UTF_8));
  }
}
