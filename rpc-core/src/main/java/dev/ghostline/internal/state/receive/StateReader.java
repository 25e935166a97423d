package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.state.codec.ByteCopy;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.world.BitsReader;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.spi.WireReader;
import org.jspecify.annotations.Nullable;

/** Reads properties from their slots or bits, and notes the actors that they name. */
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
final class StateReader extends WireReader {
  final References references;

  private final BlobReader blobs = new BlobReader();
  private ValueRules rules;
  private long[] slots = {};
  private int next;

  private final class BlobReader extends BitsReader {
    WireReader over(byte[] bytes, int bitCount) {
      restart(StateReader.this.rules);
      bits.wrapBits(bytes, 0, bitCount);
      return this;
    }

    @Override
    protected @Nullable Part resolve(long id, boolean nullable) {
      return references.resolve(id);
    }
  }

  StateReader(References references, int nesting) {
    this.references = references;
    rules = new ValueRules(false, Integer.MAX_VALUE, nesting);
  }

  /** For a server of another build, whose own {@code @MaxLength} holds. */
  void followOtherBuild() {
    rules =
        new ValueRules(false, rules.maxElements(), rules.maxNesting(), /* fromOtherBuild= */ true);
  }

  WireReader over(Field field, ReceivedPart part) {
    if (field.slots() > 0) {
      return overSlots(part.slots, field.at());
    }
    ByteCopy copy = (ByteCopy) part.journals[field.at()];
    return overBits(copy.bytes(), copy.bits());
  }

  WireReader over(Field field, Encoded value) {
    return field.slots() > 0 ? overSlots(value.slots, 0) : overBits(value.bytes, value.bits);
  }

  WireReader overBits(byte[] bytes, int bits) {
    references.begin();
    return blobs.over(bytes, bits);
  }

  private WireReader overSlots(long[] values, int first) {
    references.begin();
    restart(rules);
    slots = values;
    next = first;
    return this;
  }

  @Override
  protected long takeBits(int width) {
    return slots[next++];
  }

  @Override
  protected long takeVarying() {
    return slots[next++];
  }

  @Override
  protected byte[] takeBytes(int length) {
    throw new IllegalStateException("A value of fixed shape has no bytes");
  }

  @Override
  protected void takeAbsent(int count) {
    next += count;
  }

  @Override
  protected int remainingBits() {
    return 0;
  }

  @Override
  protected @Nullable NetObject takeReference(boolean nullable) {
    Part part = references.resolve(slots[next++]);
    return part == null ? null : part.instance;
  }
}
