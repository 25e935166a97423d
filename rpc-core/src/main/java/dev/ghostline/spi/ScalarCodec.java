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
    Function<WireReader, Object> reader =
        switch (box.getSimpleName()) {
          case "Byte" -> in -> (byte) in.readQuantizedInteger(quantizer);
          case "Short" -> in -> (short) in.readQuantizedInteger(quantizer);
          case "Character" -> in -> (char) in.readQuantizedInteger(quantizer);
          case "Integer" -> in -> (int) in.readQuantizedInteger(quantizer);
          case "Long" -> in -> in.readQuantizedInteger(quantizer);
          case "Float" -> in -> (float) in.readQuantized(quantizer);
          case "Double" -> in -> in.readQuantized(quantizer);
          default -> throw new IllegalArgumentException(box + " is not a number");
        };
    return new ScalarCodec<T>(
        box.getSimpleName() + " " + quantizer,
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
