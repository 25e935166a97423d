package dev.ghostline.spi;

import static java.util.Objects.requireNonNull;

import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.Scalar;
import org.jspecify.annotations.Nullable;

/** Follows a marshaler through its signature, one value at a time. */
abstract class SignatureCursor {
  private @Nullable MarshaledCodec<?> codec;
  private int index;

  final void start(MarshaledCodec<?> codec) {
    this.codec = codec;
    index = 0;
  }

  /** Passes one value, and returns the {@code @Quantized} that would apply to a float there. */
  final @Nullable Quantizer next(@Nullable Scalar scalar) {
    MarshaledCodec<?> current = requireNonNull(codec);
    current.check(index++, scalar);
    return current.quantizer;
  }

  final void finish() {
    requireNonNull(codec).checkCount(index);
  }
}
