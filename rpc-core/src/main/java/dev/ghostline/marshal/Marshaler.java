package dev.ghostline.marshal;

/**
 * Sends a type as a sequence of typed values. Name it in {@code @UseMarshalers}. One instance
 * serves every thread, so it must keep no state.
 *
 * @param <T> the type, which the game need not own
 */
public interface Marshaler<T> {
  /** What {@link #write} writes. It enters the schema hash. */
  Signature signature();

  /** Writes a value, which is never null. */
  void write(T value, ValueWriter out);

  /**
   * Reads what {@link #write} wrote. The values may come from a hostile peer: throw to reject them,
   * which disconnects that peer.
   */
  T read(ValueReader in);
}
