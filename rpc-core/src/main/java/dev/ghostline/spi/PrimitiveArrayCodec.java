package dev.ghostline.spi;

import static java.util.Objects.requireNonNull;

import dev.ghostline.marshal.Quantizer;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * An array of primitives, with no boxing. Bytes are bounded by the message's size, not by a count.
 */
final class PrimitiveArrayCodec<A> extends ContainerCodec<A> {
  private final Class<A> arrayType;
  private final @Nullable Quantizer quantizer;
  private final boolean plainBytes;
  private final int elementBits;

  PrimitiveArrayCodec(Class<A> arrayType, @Nullable Quantizer quantizer, int maxLength) {
    super(maxLength);
    this.arrayType = arrayType;
    this.quantizer = quantizer;
    plainBytes = arrayType == byte[].class && quantizer == null;
    elementBits =
        quantizer != null
            ? quantizer.bits()
            : switch (arrayType.getComponentType().getName()) {
              case "boolean" -> 1;
              case "short", "char" -> 16;
              case "float" -> 32;
              case "double" -> 64;
              default -> 8;
            };
  }

  @Override
  int size(A array) {
    return Array.getLength(array);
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
      if (quantizer != null) {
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
    return Array.getDouble(array, i);
  }

  @Override
  A readElements(int count, WireReader in) {
    if (plainBytes) {
      return arrayType.cast(in.takeBytes(count));
    }
    Object array = Array.newInstance(arrayType.getComponentType(), count);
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
    return arrayType.cast(array);
  }

  @Override
  void describeElements(Shape shape) {
    shape.text(arrayType.getSimpleName() + (quantizer == null ? "" : " " + quantizer));
  }
}
