package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import java.util.UUID;

/** A UUID: its most significant half, then the other. */
final class UuidCodec extends Codec<UUID> {
  @Override
  void writeValue(UUID value, WireWriter out) {
    out.putBits(value.getMostSignificantBits(), 64);
    out.putBits(value.getLeastSignificantBits(), 64);
  }

  @Override
  public UUID read(WireReader in) {
    return new UUID(in.takeBits(64), in.takeBits(64));
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Uuid();
  }
}
