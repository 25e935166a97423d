package dev.ghostline.spi;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.ValueType;
import dev.ghostline.marshal.InPlaceMarshaler;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.Scalar;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import org.jspecify.annotations.Nullable;

/**
 * A type that a user's {@link Marshaler} sends. A variable one starts with a bit, so it is never
 * empty.
 */
final class MarshaledCodec<T> extends Codec<T> {
  static final StringCodec STRING = new StringCodec(Codecs.NO_MAX_LENGTH);

  final @Nullable Quantizer quantizer;
  private final Marshaler<T> marshaler;
  private final Signature signature;
  private final Scalar[] scalars;

  MarshaledCodec(Marshaler<T> marshaler, @Nullable Quantizer quantizer) {
    this.marshaler = marshaler;
    this.quantizer = quantizer;
    signature = marshaler.signature();
    scalars = signature.scalars().toArray(new Scalar[0]);
  }

  @Override
  void writeValue(T value, WireWriter out) {
    if (out.exact != null) {
      out.exact.putMarshaled(marshaler, value);
      return;
    }
    if (scalars.length == 0) {
      out.writeBoolean(false);
    }
    out.forMarshalers.start(this);
    marshaler.write(value, out.forMarshalers);
    out.forMarshalers.finish();
  }

  @Override
  public T read(WireReader in) {
    if (in.exact != null) {
      return in.exact.takeMarshaled(marshaler, null);
    }
    T value = marshaler.read(startReading(in));
    in.forMarshalers.finish();
    return requireNonNull(value, "A marshaler read null");
  }

  @Override
  public void readInto(T target, WireReader in) {
    if (in.exact != null) {
      in.exact.takeMarshaled(marshaler, target);
    } else {
      ((InPlaceMarshaler<T>) marshaler).readInto(target, startReading(in));
      in.forMarshalers.finish();
    }
  }

  boolean isInPlace() {
    return marshaler instanceof InPlaceMarshaler;
  }

  private ValueReader startReading(WireReader in) {
    if (scalars.length == 0) {
      in.takeBits(1);
    }
    in.forMarshalers.start(this);
    return in.forMarshalers;
  }

  /**
   * Checks the marshaler's next value against its signature; null stands for one of variable size.
   */
  void check(int index, @Nullable Scalar actual) {
    if (scalars.length != 0 && (index >= scalars.length || !scalars[index].equals(actual))) {
      throw mismatch(
          "value " + (index + 1) + " is " + (actual == null ? "of variable size" : actual));
    }
  }

  void checkCount(int count) {
    if (count < scalars.length) {
      throw mismatch("it stops after " + count + " values");
    }
  }

  private IllegalStateException mismatch(String problem) {
    return new IllegalStateException(
        marshaler.getClass().getName()
            + " does not keep to its signature "
            + signature
            + ": "
            + problem);
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Marshaled(signature, quantizer, marshaler);
  }
}
