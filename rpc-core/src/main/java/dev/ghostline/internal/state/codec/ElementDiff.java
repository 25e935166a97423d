package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds edits that turn one list of elements into another, for a client that has a collection and
 * is sent it whole. It is greedy and takes linear time, so the edits are few but not always fewest.
 */
final class ElementDiff {
  private ElementDiff() {}

  /** With {@code appendsOnly}, nothing is inserted before an element that stays. */
  static void between(
      List<Element> from, List<Element> to, boolean appendsOnly, Consumer<ElementEdit> edits) {
    int fromEnd = from.size();
    int toEnd = to.size();
    while (!appendsOnly
        && fromEnd > 0
        && toEnd > 0
        && from.get(fromEnd - 1).equals(to.get(toEnd - 1))) {
      fromEnd--;
      toEnd--;
    }
    Object2IntOpenHashMap<Element> oldAhead = countsOf(from, toEnd == 0 ? 0 : fromEnd);
    Object2IntOpenHashMap<Element> newAhead = countsOf(to, fromEnd == 0 ? 0 : toEnd);
    int old = 0;
    int index = 0;
    while (old < fromEnd && index < toEnd) {
      Element present = from.get(old);
      Element wanted = to.get(index);
      boolean comesLater = oldAhead.getInt(wanted) > 0;
      boolean neededLater = newAhead.getInt(present) > 0;
      boolean removes = comesLater && !present.equals(wanted);
      boolean inserts = !comesLater && neededLater && !appendsOnly;
      if (removes) {
        edits.accept(new ElementEdit(EntryStore.Change.REMOVED, index, null));
      } else if (!comesLater) {
        EntryStore.Change kind = inserts ? EntryStore.Change.ADDED : EntryStore.Change.CHANGED;
        edits.accept(new ElementEdit(kind, index, wanted.unlisted()));
      }
      if (!inserts) {
        oldAhead.addTo(from.get(old++), -1);
      }
      if (!removes) {
        newAhead.addTo(to.get(index++), -1);
      }
    }
    for (; old < fromEnd; old++) {
      edits.accept(new ElementEdit(EntryStore.Change.REMOVED, index, null));
    }
    for (; index < toEnd; index++) {
      edits.accept(new ElementEdit(EntryStore.Change.ADDED, index, to.get(index).unlisted()));
    }
  }

  private static Object2IntOpenHashMap<Element> countsOf(List<Element> elements, int end) {
    Object2IntOpenHashMap<Element> counts = new Object2IntOpenHashMap<>(end);
    for (int i = 0; i < end; i++) {
      counts.addTo(elements.get(i), 1);
    }
    return counts;
  }
}
