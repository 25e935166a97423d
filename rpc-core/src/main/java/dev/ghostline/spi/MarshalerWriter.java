package dev.ghostline.spi;

import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.ValueWriter;

/** The narrow view of a {@link WireWriter} that a marshaler gets. */
final class MarshalerWriter extends SignatureCursor implements ValueWriter {
  private final WireWriter out;

  MarshalerWriter(WireWriter out) {
    this.out = out;
  }

  @Override
  public void writeBoolean(boolean value) {
    next(Primitive.BOOLEAN);
    out.writeBoolean(value);
  }

  @Override
  public void writeInt(int value) {
    next(Primitive.INT);
    out.writeInt(value);
  }

  @Override
  public void writeLong(long value) {
    next(Primitive.LONG);
    out.writeLong(value);
  }

  @Override
  public void writeFloat(float value) {
    Quantizer quantizer = next(Primitive.FLOAT);
    if (quantizer == null) {
      out.writeFloat(value);
    } else {
      out.writeQuantized(value, quantizer);
    }
  }

  @Override
  public void writeDouble(double value) {
    Quantizer quantizer = next(Primitive.DOUBLE);
    if (quantizer == null) {
      out.writeDouble(value);
    } else {
      out.writeQuantized(value, quantizer);
    }
  }

  @Override
  public void writeQuantized(double value, Quantizer quantizer) {
    next(quantizer);
    out.writeQuantized(value, quantizer);
  }

  @Override
  public void writeString(String value) {
    next(null);
    MarshaledCodec.STRING.write(value, out);
  }

  @Override
  public void writeBytes(byte[] value) {
    next(null);
    out.writeLength(value.length, Codecs.NO_MAX_LENGTH);
    out.putBytes(value);
  }

  @Override
  public void writeCount(int count) {
    next(null);
    out.writeCount(count, Codecs.NO_MAX_LENGTH);
  }
}
