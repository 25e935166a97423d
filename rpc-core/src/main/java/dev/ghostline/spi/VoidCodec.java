package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * The result of a call that only reports that it has run. It takes no bits, and is never an
 * element.
 */
final class VoidCodec extends Codec<@Nullable Void> {
  @Override
  void writeValue(@Nullable Void value, WireWriter out) {}

  @Override
  void writeNull(WireWriter out) {}

  @Override
  public @Nullable Void read(WireReader in) {
    return null;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Nothing();
  }
}
