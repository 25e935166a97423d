package dev.ghostline.spi;

import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.ValueReader;

/** The narrow view of a {@link WireReader} that a marshaler gets. */
final class MarshalerReader extends SignatureCursor implements ValueReader {
  private final WireReader in;

  MarshalerReader(WireReader in) {
    this.in = in;
  }

  @Override
  public boolean readBoolean() {
    next(Primitive.BOOLEAN);
    return in.readBoolean();
  }

  @Override
  public int readInt() {
    next(Primitive.INT);
    return in.readInt();
  }

  @Override
  public long readLong() {
    next(Primitive.LONG);
    return in.readLong();
  }

  @Override
  public float readFloat() {
    Quantizer quantizer = next(Primitive.FLOAT);
    return quantizer == null ? in.readFloat() : (float) in.readQuantized(quantizer);
  }

  @Override
  public double readDouble() {
    Quantizer quantizer = next(Primitive.DOUBLE);
    return quantizer == null ? in.readDouble() : in.readQuantized(quantizer);
  }

  @Override
  public double readQuantized(Quantizer quantizer) {
    next(quantizer);
    return in.readQuantized(quantizer);
  }

  @Override
  public String readString() {
    next(null);
    return MarshaledCodec.STRING.read(in);
  }

  @Override
  public byte[] readBytes() {
    next(null);
    return in.takeBytes(in.readLength(Codecs.NO_MAX_LENGTH, 8));
  }

  @Override
  public int readCount() {
    next(null);
    return in.readCount(Codecs.NO_MAX_LENGTH, 1);
  }
}
