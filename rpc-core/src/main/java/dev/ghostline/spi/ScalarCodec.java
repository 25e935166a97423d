package dev.ghostline.spi;

import dev.ghostline.internal.description.NumberKind;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.marshal.Quantizer;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A boxed primitive. Generated code writes unboxed ones directly, in the same format. */
final class ScalarCodec<T> extends Codec<T> {
  private final ValueType type;
  private final BiConsumer<WireWriter, T> writer;
  private final Function<WireReader, T> reader;

  ScalarCodec(
      NumberKind kind,
      @Nullable Quantizer quantizer,
      BiConsumer<WireWriter, T> writer,
      Function<WireReader, T> reader) {
    type = new ValueType.Numeric(kind, quantizer);
    this.writer = writer;
    this.reader = reader;
  }

  static <T> Codec<T> quantized(Class<T> box, Quantizer quantizer) {
    if (box == Byte.class) {
      return quantized(
          box, NumberKind.BYTE, quantizer, in -> (byte) in.readQuantizedInteger(quantizer));
    }
    if (box == Short.class) {
      return quantized(
          box, NumberKind.SHORT, quantizer, in -> (short) in.readQuantizedInteger(quantizer));
    }
    if (box == Character.class) {
      return quantized(
          box, NumberKind.CHAR, quantizer, in -> (char) in.readQuantizedInteger(quantizer));
    }
    if (box == Integer.class) {
      return quantized(
          box, NumberKind.INT, quantizer, in -> (int) in.readQuantizedInteger(quantizer));
    }
    if (box == Long.class) {
      return quantized(box, NumberKind.LONG, quantizer, in -> in.readQuantizedInteger(quantizer));
    }
    if (box == Float.class) {
      return quantized(box, NumberKind.FLOAT, quantizer, in -> (float) in.readQuantized(quantizer));
    }
    if (box == Double.class) {
      return quantized(box, NumberKind.DOUBLE, quantizer, in -> in.readQuantized(quantizer));
    }
    throw new IllegalArgumentException(box + " is not a number");
  }

  private static <T> Codec<T> quantized(
      Class<T> box, NumberKind kind, Quantizer quantizer, Function<WireReader, Object> reader) {
    return new ScalarCodec<T>(
        kind,
        quantizer,
        (out, value) -> {
          if (kind.isReal()) {
            out.writeQuantized(((Number) value).doubleValue(), quantizer);
          } else {
            out.writeQuantizedInteger(
                value instanceof Character c ? c : ((Number) value).longValue(), quantizer);
          }
        },
        reader.andThen(box::cast));
  }

  @Override
  void writeValue(T value, WireWriter out) {
    writer.accept(out, value);
  }

  @Override
  public T read(WireReader in) {
    return reader.apply(in);
  }

  @Override
  ValueType describe(Shape shape) {
    return type;
  }
}
