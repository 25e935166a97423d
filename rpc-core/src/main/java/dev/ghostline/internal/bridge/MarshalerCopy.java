package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.description.ValueType.Marshaled;
import dev.ghostline.internal.description.ValueType.Numeric;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.Scalar;
import dev.ghostline.marshal.ValueReader;
import java.nio.charset.StandardCharsets;

/**
 * Converts a value of variable signature. Only its marshaler knows what that consists of, so this
 * lets it read the value, and writes each piece out again as it is asked for.
 */
final class MarshalerCopy implements ValueReader {
  private final Marshaled from;
  private final Marshaled to;
  private final ValueSource in;
  private final ValueSink out;

  private MarshalerCopy(Marshaled from, Marshaled to, ValueSource in, ValueSink out) {
    this.from = from;
    this.to = to;
    this.in = in;
    this.out = out;
  }

  static Conversion between(Marshaled from, Marshaled to, Marshaler<?> marshaler) {
    return (in, out) -> {
      out.write(in.read(1), 1);
      marshaler.read(new MarshalerCopy(from, to, in, out));
    };
  }

  private long copy(int width) {
    long value = in.read(width);
    out.write(value, width);
    return value;
  }

  private double copy(Scalar scalar) {
    Numeric source = from.typeOf(scalar);
    return Numbers.convert(source, to.typeOf(scalar), in, out);
  }

  @Override
  public boolean readBoolean() {
    return copy(1) != 0;
  }

  @Override
  public int readInt() {
    return (int) readLong();
  }

  @Override
  public long readLong() {
    return copy(ValueType.VARYING);
  }

  @Override
  public float readFloat() {
    return (float) copy(Primitive.FLOAT);
  }

  @Override
  public double readDouble() {
    return copy(Primitive.DOUBLE);
  }

  @Override
  public double readQuantized(Quantizer quantizer) {
    return copy(quantizer);
  }

  @Override
  public String readString() {
    return new String(readBytes(), StandardCharsets.UTF_8);
  }

  @Override
  public byte[] readBytes() {
    byte[] bytes = in.readBytes(in.readLength());
    out.writeBytes(bytes);
    return bytes;
  }

  @Override
  public int readCount() {
    int count = in.readLength();
    MalformedException.check(count <= in.maxElements, "a collection has too many elements");
    out.write(count, ValueType.VARYING);
    return count;
  }
}
