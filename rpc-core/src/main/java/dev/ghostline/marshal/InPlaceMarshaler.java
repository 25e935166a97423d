package dev.ghostline.marshal;

/**
 * A marshaler of a mutable type that can also overwrite an existing value. A {@code final}
 * replicated field needs one, and its updates then allocate nothing. The thread rule is that of
 * {@link Marshaler}.
 *
 * @param <T> the mutable type
 */
public interface InPlaceMarshaler<T> extends Marshaler<T> {
  /** Reads what {@link #write} wrote into {@code target}. */
  void readInto(T target, ValueReader in);
}
