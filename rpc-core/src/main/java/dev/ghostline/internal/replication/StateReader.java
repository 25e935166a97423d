package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.world.BitsReader;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.spi.WireReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads properties from what a {@link Capturer} made of them, and notes the actors that they name.
 */
final class StateReader extends WireReader {
  private final References references;
  private final BlobReader blobs = new BlobReader();
  private final ValueRules rules;
  private long[] slots = {};
  private int next;

  private final class BlobReader extends BitsReader {
    WireReader over(Blob blob) {
      restart(StateReader.this.rules);
      bits.wrapBits(blob.bytes, 0, blob.bits);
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

  WireReader over(Blob blob) {
    references.begin();
    return blobs.over(blob);
  }

  WireReader over(Field field, Version version) {
    if (field.isBlob()) {
      return over((Blob) requireNonNull(version.blobs[field.at()]));
    }
    references.begin();
    restart(rules);
    slots = version.slots;
    next = field.at();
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
