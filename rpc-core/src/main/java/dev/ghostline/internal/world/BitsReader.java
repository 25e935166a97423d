package dev.ghostline.internal.world;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.WireReader;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link BitsWriter} wrote. A subclass says what the references stand for. */
public abstract class BitsReader extends WireReader {
  public final BitReader bits = new BitReader();

  /** What an id stands for; 0 was a null, or an actor that does not replicate. */
  protected abstract @Nullable Part resolve(long id, boolean nullable);

  @Override
  protected final long takeBits(int width) {
    return bits.read(width);
  }

  @Override
  protected final long takeVarying() {
    return Bits.unzigzag(bits.readVar());
  }

  @Override
  protected final byte[] takeBytes(int length) {
    return bits.readBytes(length);
  }

  @Override
  protected final void takeAbsent(int slots) {}

  @Override
  protected final int remainingBits() {
    return bits.remaining();
  }

  @Override
  protected final @Nullable NetObject takeReference(boolean nullable) {
    Part part = resolve(bits.readVar(), nullable);
    return part == null ? null : part.instance;
  }
}
