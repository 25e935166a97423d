package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import org.jspecify.annotations.Nullable;

/** A parameter or result in which a client may send NaN and infinity. */
final class NonFiniteCodec<T> extends Codec<T> {
  private final Codec<T> codec;

  NonFiniteCodec(Codec<T> codec) {
    this.codec = codec;
  }

  @Override
  void writeValue(T value, WireWriter out) {
    out.allowNonFinite(true);
    codec.writeValue(value, out);
    out.allowNonFinite(false);
  }

  @Override
  void writeNull(WireWriter out) {
    codec.writeNull(out);
  }

  @Override
  public @Nullable T read(WireReader in) {
    in.allowNonFinite(true);
    T value = codec.read(in);
    in.allowNonFinite(false);
    return value;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.NonFinite(shape.typeOf(codec));
  }
}
