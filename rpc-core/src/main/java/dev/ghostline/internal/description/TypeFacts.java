package dev.ghostline.internal.description;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the engine asks of a generated type, beyond that type's public methods.
 *
 * @param <T> the class of generated types, which lies above this package, as do {@code P} and
 *     {@code C}, its properties and their codecs
 */
public interface TypeFacts<T, P, C> {
  /** The binary name that the user's class had in its source. */
  String name();

  String wireName();

  /** Its {@code @Saved}, or that of the nearest class above; null if none has one. */
  @Nullable Boolean isSaved();

  /** Whether it is saved with the world even while a player owns it. */
  boolean staysInWorld();

  /** All that it sends. */
  ClassDescription describe();

  /** What a save holds of it. */
  SavedClass<P, C> saved();

  /** Adds it to a schema's types, with all that it or a base of it brings. */
  void addTo(Set<T> members);
}
