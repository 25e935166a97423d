package dev.ghostline.internal.state.codec;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Sequence;
import org.jspecify.annotations.Nullable;

/**
 * One edit of a collection.
 *
 * @param index its place once the edits before it have been made
 * @param element null for a removal
 */
public record ElementEdit(EntryStore.Change kind, int index, @Nullable Element element) {
  /** Returns the element that it displaced, if any. */
  @Nullable Element applyTo(Sequence<Element> elements) {
    return switch (kind) {
      case ADDED -> {
        elements.add(index, requireNonNull(element));
        yield null;
      }
      case CHANGED -> elements.set(index, requireNonNull(element));
      case REMOVED -> elements.remove(index);
    };
  }
}
