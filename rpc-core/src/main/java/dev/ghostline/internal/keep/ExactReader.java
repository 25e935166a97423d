package dev.ghostline.internal.keep;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.ExactValues;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.world.Part;
import dev.ghostline.marshal.InPlaceMarshaler;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.WireReader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link ExactWriter} wrote. */
final class ExactReader extends WireReader implements ExactValues.Source {
  final BitReader bytes = new BitReader();
  private final Function<Target, @Nullable Part> resolver;
  private final ValueReader forMarshalers = new ForMarshalers();

  ExactReader(Function<Target, @Nullable Part> resolver) {
    this.resolver = resolver;
    readExactlyFrom(this);
  }

  ExactReader over(byte[] source, int offset, int length) {
    restart(ExactWriter.RULES);
    bytes.wrap(source, offset, length);
    return this;
  }

  @Override
  protected long takeBits(int width) {
    return bytes.read((width + 7) & ~7);
  }

  @Override
  protected long takeVarying() {
    return Bits.unzigzag(bytes.readVar());
  }

  @Override
  protected byte[] takeBytes(int length) {
    return bytes.readBytes(length);
  }

  @Override
  protected void takeAbsent(int slots) {}

  /** An overestimate, since a quantized number may take fewer bits here than on the wire. */
  @Override
  protected int remainingBits() {
    return (int) Math.min(Integer.MAX_VALUE, 4L * bytes.remaining());
  }

  @Override
  protected @Nullable NetObject takeReference(boolean nullable) {
    Target target = Target.read(bytes);
    Part part = target == null ? null : resolver.apply(target);
    return part == null ? null : part.instance;
  }

  @Override
  public Number takeNumber() {
    return Tokens.read(bytes, Number.class);
  }

  @Override
  public <T> T takeMarshaled(Marshaler<T> marshaler, @Nullable T target) {
    T value = target;
    if (value == null) {
      value = requireNonNull(marshaler.read(forMarshalers), "A marshaler read null");
    } else {
      ((InPlaceMarshaler<T>) marshaler).readInto(value, forMarshalers);
    }
    MalformedException.check(Tokens.read(bytes) == null, "its marshaler reads less than was saved");
    return value;
  }

  private final class ForMarshalers implements ValueReader {
    @Override
    public boolean isSave() {
      return true;
    }

    @Override
    public boolean readBoolean() {
      return Tokens.read(bytes, Boolean.class);
    }

    @Override
    public int readInt() {
      long value = readLong();
      MalformedException.check(value == (int) value, "an int is out of range");
      return (int) value;
    }

    @Override
    public long readLong() {
      return Tokens.read(bytes, Long.class);
    }

    @Override
    public float readFloat() {
      return Tokens.read(bytes, Number.class).floatValue();
    }

    @Override
    public double readDouble() {
      return Tokens.read(bytes, Number.class).doubleValue();
    }

    @Override
    public double readQuantized(Quantizer quantizer) {
      return readDouble();
    }

    @Override
    public String readString() {
      return Tokens.read(bytes, String.class);
    }

    @Override
    public byte[] readBytes() {
      return Tokens.read(bytes, byte[].class);
    }

    @Override
    public int readCount() {
      int count = readInt();
      MalformedException.check(
          count >= 0 && count <= bytes.remaining() / Byte.SIZE,
          "a count is more than the data could hold");
      return count;
    }
  }
}
