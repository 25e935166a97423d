package dev.ghostline.collection;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.store.Stored;
import dev.ghostline.net.Registration;

/**
 * A large array of bytes, such as a chunk of terrain, that replicates only the ranges that changed
 * and is compressed when its actor spawns. Declare it as a {@code final} replicated field. It is
 * never polled, and only the server may edit it. Game thread.
 */
@SuppressWarnings("exports") // Its base class is only the engine's way in.
public final class NetBytes extends Stored.AsBytes {
  /** Hears of a range that changed. */
  @FunctionalInterface
  public interface RangeListener {
    /** Takes the first index that changed, and one more than the last. */
    void accept(int from, int to);
  }

  /**
   * An array of zeros.
   *
   * @throws IllegalArgumentException if the length is negative
   */
  public NetBytes(int length) {
    super(checked(length));
  }

  private static int checked(int length) {
    if (length < 0) {
      throw new IllegalArgumentException("NetBytes cannot have a length of " + length);
    }
    return length;
  }

  /** How many bytes it has. A client's copy takes the server's length. */
  public int length() {
    return store.bytes.length;
  }

  /** The byte at an index. */
  public byte get(int index) {
    return store.bytes[index];
  }

  /** Copies {@code count} bytes from an index on into an array. */
  public void get(int index, byte[] target, int offset, int count) {
    System.arraycopy(store.bytes, index, target, offset, count);
  }

  /**
   * Sets the byte at an index.
   *
   * @throws UnsupportedOperationException on a client
   */
  public void set(int index, byte value) {
    store.checkEditable();
    store.bytes[index] = value;
    store.onWritten(index, index + 1);
  }

  /**
   * Sets {@code count} bytes from an index on. Only those that differ are sent.
   *
   * @throws UnsupportedOperationException on a client
   */
  public void set(int index, byte[] source, int offset, int count) {
    store.checkEditable();
    System.arraycopy(source, offset, store.bytes, index, count);
    store.onWritten(index, index + count);
  }

  /**
   * Listens on a client for each range that an update changed, in ascending order, after all fields
   * of the update are set and before {@code onRep}. A range may hold bytes that did not change.
   */
  public Registration onChange(RangeListener listener) {
    return store.watchers.add(requireNonNull(listener)::accept)::run;
  }
}
