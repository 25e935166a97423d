package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import org.jspecify.annotations.Nullable;

/** A parameter or a record's component with its {@code @WireDefault}, which {@link Shape} notes. */
final class DefaultedCodec<T> extends Codec<T> {
  final Codec<T> codec;
  final String text;

  DefaultedCodec(Codec<T> codec, String text) {
    this.codec = codec;
    this.text = text;
  }

  @Override
  void writeValue(T value, WireWriter out) {
    codec.writeValue(value, out);
  }

  @Override
  public @Nullable T read(WireReader in) {
    return codec.read(in);
  }

  @Override
  ValueType describe(Shape shape) {
    return shape.typeOf(codec);
  }
}
