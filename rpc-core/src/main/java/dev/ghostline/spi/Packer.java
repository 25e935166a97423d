package dev.ghostline.spi;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.MalformedException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of one type argument of a {@code @PacksTypeArguments} class into a fixed number
 * of integers and back, quantized as on the wire. One thread at a time.
 *
 * @param <T> the type argument
 */
public final class Packer<T> {
  private final Codec<T> codec;
  private final ValueRules rules;
  private final int size;
  private final boolean inPlace;
  private final Writer writer = new Writer();
  private final Reader reader = new Reader();
  private long[] slots = {};
  private int at;

  private Packer(Codec<T> codec, int size, boolean fromClient) {
    this.codec = codec;
    this.size = size;
    rules = new ValueRules(fromClient, Integer.MAX_VALUE, Integer.MAX_VALUE);
    inPlace = codec instanceof MarshaledCodec<T> marshaled && marshaled.isInPlace();
  }

  /**
   * The packer for a type argument of an object's base class. The base's constructor may ask.
   *
   * @param index the position of the type parameter, which the caller must match with {@code T}
   * @param fromClient whether the values come from a client, which may not send NaN or infinity
   * @throws IllegalArgumentException if the type's marshaler has a variable signature
   */
  public static <T> Packer<T> of(NetObject object, int index, boolean fromClient) {
    NetType<?> type = NetType.of(object.getClass());
    @SuppressWarnings("unchecked")
    Codec<T> codec = (Codec<T>) type.typeArguments().get(index);
    int[] widths = Shape.of(codec).slotWidths();
    if (widths == null) {
      throw new IllegalArgumentException(
          "Type argument "
              + (index + 1)
              + " of the base of "
              + type.name
              + " varies in size: give its marshalers a Signature.of(...)");
    }
    return new Packer<>(codec, widths.length, fromClient);
  }

  /** How many integers a value takes. */
  public int size() {
    return size;
  }

  /**
   * Writes a value's integers into an array.
   *
   * @throws IllegalArgumentException if the value cannot be sent
   */
  public void pack(T value, long[] into, int offset) {
    slots = into;
    at = offset;
    writer.restart(rules);
    codec.write(value, writer);
  }

  /**
   * Reads a value back, and throws if no value packs to those integers.
   *
   * @param reuse is overwritten and returned if the type has an {@code InPlaceMarshaler}
   */
  public T unpack(long[] from, int offset, @Nullable T reuse) {
    slots = from;
    at = offset;
    reader.restart(rules);
    if (inPlace && reuse != null) {
      codec.readInto(reuse, reader);
      return reuse;
    }
    return requireNonNull(codec.read(reader));
  }

  private static AssertionError notPackable() {
    return new AssertionError("The processor lets no bytes or references into a packed type");
  }

  private final class Writer extends WireWriter {
    @Override
    protected void putBits(long value, int width) {
      slots[at++] = value;
    }

    @Override
    protected void putVarying(long value) {
      slots[at++] = value;
    }

    @Override
    protected void putAbsent(int count) {
      Arrays.fill(slots, at, at + count, 0);
      at += count;
    }

    @Override
    protected void putBytes(byte[] bytes) {
      throw notPackable();
    }

    @Override
    protected void putReference(@Nullable NetObject target) {
      throw notPackable();
    }
  }

  private final class Reader extends WireReader {
    @Override
    protected long takeBits(int width) {
      long value = slots[at++];
      MalformedException.check(width == Long.SIZE || value >>> width == 0, "a value is too wide");
      return value;
    }

    @Override
    protected long takeVarying() {
      return slots[at++];
    }

    @Override
    protected void takeAbsent(int count) {
      at += count;
    }

    @Override
    protected byte[] takeBytes(int length) {
      throw notPackable();
    }

    @Override
    protected @Nullable NetObject takeReference(boolean nullable) {
      throw notPackable();
    }

    @Override
    protected int remainingBits() {
      throw notPackable();
    }
  }
}
