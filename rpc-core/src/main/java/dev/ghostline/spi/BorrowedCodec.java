package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** A parameter that each reader decodes into the same object every time. */
final class BorrowedCodec<T> extends Codec<T> {
  private final Codec<T> codec;

  BorrowedCodec(Codec<T> codec) {
    this.codec = codec;
  }

  @Override
  void writeValue(T value, WireWriter out) {
    codec.writeValue(value, out);
  }

  @Override
  public @Nullable T read(WireReader in) {
    IdentityHashMap<Codec<?>, @Nullable Object> lent = in.lent;
    if (lent == null) {
      lent = new IdentityHashMap<>();
      in.lent = lent;
    }
    @SuppressWarnings("unchecked") // Only this codec puts anything under its key.
    T value = (T) lent.get(this);
    if (value == null) {
      value = codec.read(in);
      lent.put(this, value);
    } else {
      codec.readInto(value, in);
    }
    return value;
  }

  @Override
  ValueType describe(Shape shape) {
    return shape.typeOf(codec);
  }
}
