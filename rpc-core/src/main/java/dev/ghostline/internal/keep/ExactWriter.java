package dev.ghostline.internal.keep;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.ExactValues;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.ValueWriter;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.spi.WireWriter;
import org.jspecify.annotations.Nullable;

/** Writes values as a save has them: in whole bytes, and with nothing rounded. */
final class ExactWriter extends WireWriter implements ExactValues.Sink {
  static final ValueRules RULES =
      new ValueRules(false, Integer.MAX_VALUE, ActorRecord.MOST_NESTING);

  final BitWriter bytes = new BitWriter();

  /** Set by each reference that is not null. */
  boolean hasNamedActor;

  private final Shelf shelf;
  private final ValueWriter forMarshalers = new ForMarshalers();

  ExactWriter(Shelf shelf) {
    this.shelf = shelf;
    writeExactlyTo(this);
    restart(RULES);
  }

  /** After a value that threw. */
  void reset() {
    restart(RULES);
  }

  @Override
  protected void putBits(long value, int width) {
    bytes.write(value, (width + 7) & ~7);
  }

  @Override
  protected void putVarying(long value) {
    bytes.writeVar(Bits.zigzag(value));
  }

  @Override
  protected void putBytes(byte[] source) {
    bytes.writeBytes(source, 0, source.length);
  }

  @Override
  protected void putAbsent(int slots) {}

  @Override
  protected void putReference(@Nullable NetObject target) {
    hasNamedActor |= target != null;
    Target.write(
        bytes, target == null ? null : shelf.targetOf(BitsWriter.partIn(shelf.scene, target)));
  }

  @Override
  public void putReal(double value) {
    Tokens.writeReal(bytes, value);
  }

  @Override
  public void putInteger(long value) {
    Tokens.writeInteger(bytes, value);
  }

  @Override
  public <T> void putMarshaled(Marshaler<T> marshaler, T value) {
    marshaler.write(value, forMarshalers);
    bytes.writeWord(Tokens.END, Byte.SIZE);
  }

  private final class ForMarshalers implements ValueWriter {
    @Override
    public boolean isSave() {
      return true;
    }

    @Override
    public void writeBoolean(boolean value) {
      Tokens.writeBoolean(bytes, value);
    }

    @Override
    public void writeInt(int value) {
      Tokens.writeInteger(bytes, value);
    }

    @Override
    public void writeLong(long value) {
      Tokens.writeInteger(bytes, value);
    }

    @Override
    public void writeFloat(float value) {
      Tokens.writeFloat(bytes, value);
    }

    @Override
    public void writeDouble(double value) {
      Tokens.writeReal(bytes, value);
    }

    @Override
    public void writeQuantized(double value, Quantizer quantizer) {
      Tokens.writeReal(bytes, value);
    }

    @Override
    public void writeString(String value) {
      Tokens.write(bytes, requireNonNull(value));
    }

    @Override
    public void writeBytes(byte[] value) {
      Tokens.write(bytes, requireNonNull(value));
    }

    @Override
    public void writeCount(int count) {
      Tokens.writeInteger(bytes, count);
    }
  }
}
