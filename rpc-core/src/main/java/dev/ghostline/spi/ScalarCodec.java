package dev.ghostline.spi;

import dev.ghostline.marshal.Quantizer;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A boxed primitive. Generated code writes unboxed ones directly, in the same format. */
final class ScalarCodec<T> extends Codec<T> {
  private final String name;
  private final int width;
  private final BiConsumer<WireWriter, T> writer;
  private final Function<WireReader, T> reader;

  ScalarCodec(
      String name, int width, BiConsumer<WireWriter, T> writer, Function<WireReader, T> reader) {
    this.name = name;
    this.width = width;
    this.writer = writer;
    this.reader = reader;
  }

  static <T> Codec<T> quantized(Class<T> box, Quantizer quantizer) {
    if (box == Byte.class) {
      return quantized(box, "Byte", quantizer, in -> (byte) in.readQuantizedInteger(quantizer));
    }
    if (box == Short.class) {
      return quantized(box, "Short", quantizer, in -> (short) in.readQuantizedInteger(quantizer));
    }
    if (box == Character.class) {
      return quantized(
          box, "Character", quantizer, in -> (char) in.readQuantizedInteger(quantizer));
    }
    if (box == Integer.class) {
      return quantized(box, "Integer", quantizer, in -> (int) in.readQuantizedInteger(quantizer));
    }
    if (box == Long.class) {
      return quantized(box, "Long", quantizer, in -> in.readQuantizedInteger(quantizer));
    }
    if (box == Float.class) {
      return quantized(box, "Float", quantizer, in -> (float) in.readQuantized(quantizer));
    }
    if (box == Double.class) {
      return quantized(box, "Double", quantizer, in -> in.readQuantized(quantizer));
    }
    throw new IllegalArgumentException(box + " is not a number");
  }

  private static <T> Codec<T> quantized(
      Class<T> box, String name, Quantizer quantizer, Function<WireReader, Object> reader) {
    return new ScalarCodec<T>(
        name + " " + quantizer,
        quantizer.bits(),
        (out, value) ->
            out.writeQuantized(
                value instanceof Character c ? c : ((Number) value).doubleValue(), quantizer),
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
  void describe(Shape shape) {
    shape.text(name).slot(width);
  }
}
