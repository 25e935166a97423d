package dev.ghostline.spi;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.NumberKind;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.marshal.Quantizer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An array of primitives, with no boxing. Bytes are bounded by the message's size, not by a count.
 */
final class PrimitiveArrayCodec<A> extends ContainerCodec<A> {
  /** What differs between the kinds of array, which {@code java.lang.reflect.Array} would hide. */
  private record Kind<A>(
      Class<A> type, NumberKind element, IntFunction<A> create, ToIntFunction<A> length) {}

  private static final List<Kind<?>> KINDS =
      List.of(
          new Kind<>(boolean[].class, NumberKind.BOOLEAN, boolean[]::new, array -> array.length),
          new Kind<>(byte[].class, NumberKind.BYTE, byte[]::new, array -> array.length),
          new Kind<>(short[].class, NumberKind.SHORT, short[]::new, array -> array.length),
          new Kind<>(char[].class, NumberKind.CHAR, char[]::new, array -> array.length),
          new Kind<>(int[].class, NumberKind.INT, int[]::new, array -> array.length),
          new Kind<>(long[].class, NumberKind.LONG, long[]::new, array -> array.length),
          new Kind<>(float[].class, NumberKind.FLOAT, float[]::new, array -> array.length),
          new Kind<>(double[].class, NumberKind.DOUBLE, double[]::new, array -> array.length));

  private final Kind<A> kind;
  private final @Nullable Quantizer quantizer;
  private final boolean plainBytes;
  private final int elementBits;

  PrimitiveArrayCodec(Class<A> arrayType, @Nullable Quantizer quantizer, int maxLength) {
    super(maxLength);
    kind = kindOf(arrayType);
    this.quantizer = quantizer;
    plainBytes = arrayType == byte[].class && quantizer == null;
    int width = new ValueType.Numeric(kind.element(), quantizer).width();
    elementBits = width == ValueType.VARYING ? Byte.SIZE : width;
  }

  @SuppressWarnings("unchecked") // The kind is chosen by its type.
  private static <A> Kind<A> kindOf(Class<A> arrayType) {
    for (Kind<?> kind : KINDS) {
      if (kind.type() == arrayType) {
        return (Kind<A>) kind;
      }
    }
    throw new IllegalArgumentException(arrayType + " is not an array of primitives");
  }

  @Override
  int size(A array) {
    return kind.length().applyAsInt(array);
  }

  @Override
  int elementBits() {
    return elementBits;
  }

  @Override
  void writeCount(int count, int declaredMax, WireWriter out) {
    if (plainBytes) {
      out.writeLength(count, declaredMax);
    } else {
      out.writeCount(count, declaredMax);
    }
  }

  @Override
  int readCount(int declaredMax, WireReader in) {
    return plainBytes ? in.readLength(declaredMax, 8) : in.readCount(declaredMax, elementBits);
  }

  @Override
  void writeElements(A array, WireWriter out) {
    if (plainBytes) {
      out.putBytes((byte[]) array);
      return;
    }
    for (int i = 0, count = size(array); i < count; i++) {
      if (quantizer != null && array instanceof long[] longs) {
        out.writeQuantizedInteger(longs[i], quantizer);
      } else if (quantizer != null) {
        out.writeQuantized(numberAt(array, i), quantizer);
      } else if (array instanceof float[] floats) {
        out.writeFloat(floats[i]);
      } else if (array instanceof int[] ints) {
        out.writeInt(ints[i]);
      } else if (array instanceof long[] longs) {
        out.writeLong(longs[i]);
      } else if (array instanceof double[] doubles) {
        out.writeDouble(doubles[i]);
      } else if (array instanceof short[] shorts) {
        out.writeShort(shorts[i]);
      } else if (array instanceof char[] chars) {
        out.writeChar(chars[i]);
      } else {
        out.writeBoolean(((boolean[]) array)[i]);
      }
    }
  }

  private static double numberAt(Object array, int i) {
    if (array instanceof float[] floats) {
      return floats[i];
    }
    if (array instanceof int[] ints) {
      return ints[i];
    }

    if (array instanceof double[] doubles) {
      return doubles[i];
    }
    if (array instanceof short[] shorts) {
      return shorts[i];
    }
    return array instanceof char[] chars ? chars[i] : ((byte[]) array)[i];
  }

  @Override
  A readElements(int count, WireReader in) {
    if (plainBytes) {
      return kind.type().cast(in.takeBytes(count));
    }
    A array = kind.create().apply(count);
    Quantizer q = quantizer;
    for (int i = 0; i < count; i++) {
      if (array instanceof float[] floats) {
        floats[i] = q == null ? in.readFloat() : (float) in.readQuantized(q);
      } else if (array instanceof int[] ints) {
        ints[i] = q == null ? in.readInt() : (int) in.readQuantizedInteger(q);
      } else if (array instanceof long[] longs) {
        longs[i] = q == null ? in.readLong() : in.readQuantizedInteger(q);
      } else if (array instanceof double[] doubles) {
        doubles[i] = q == null ? in.readDouble() : in.readQuantized(q);
      } else if (array instanceof short[] shorts) {
        shorts[i] = q == null ? in.readShort() : (short) in.readQuantizedInteger(q);
      } else if (array instanceof char[] chars) {
        chars[i] = q == null ? in.readChar() : (char) in.readQuantizedInteger(q);
      } else if (array instanceof byte[] bytes) {
        bytes[i] = (byte) in.readQuantizedInteger(requireNonNull(q));
      } else {
        ((boolean[]) array)[i] = in.readBoolean();
      }
    }
    return array;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.PrimitiveArray(
        new ValueType.Numeric(kind.element(), quantizer), maxLength);
  }
}
