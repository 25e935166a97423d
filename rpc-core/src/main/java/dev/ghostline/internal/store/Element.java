package dev.ghostline.internal.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The encoded bits of one element of a collection, or of a map's key and value. */
public final class Element extends Sequence.Node {
  /** Never written to, so elements may share it. */
  public final byte[] bytes;

  public final int bits;

  public Element(byte[] bytes, int bits) {
    this.bytes = bytes;
    this.bits = bits;
  }

  /** This, or the same bits as another node if this is in a sequence already. */
  public Element unlisted() {
    return isListed() ? new Element(bytes, bits) : this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Element that && bits == that.bits && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
