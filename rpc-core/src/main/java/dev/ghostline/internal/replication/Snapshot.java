package dev.ghostline.internal.replication;

/**
 * The encoded elements of a replicated collection at one moment. Immutable; snapshots share
 * elements.
 */
final class Snapshot {
  static final Snapshot EMPTY = new Snapshot(new Blob[0]);

  /** A generous bound on what an element's id and length take on the wire. */
  private static final int ELEMENT_OVERHEAD = 2;

  /** Hears how to turn one snapshot into another, from the front to the back. */
  interface Edits {
    void keep(int count);

    void remove(Blob element);

    void insert(Blob element);

    void change(Blob element);
  }

  final Blob[] elements;
  final long wireBytes;
  private final long highestId;

  Snapshot(Blob[] elements) {
    this.elements = elements;
    long highest = 0;
    long total = 0;
    for (Blob element : elements) {
      highest = Math.max(highest, element.id);
      total += element.bytes.length + ELEMENT_OVERHEAD;
    }
    highestId = highest;
    wireBytes = total;
  }

  /**
   * Finds the edits in one pass. Ids only grow and elements never overtake each other, so an
   * element of the later snapshot is either newer than all of these, or the next one here that has
   * survived.
   */
  void editsTo(Snapshot later, Edits edits) {
    Blob[] target = later.elements;
    int from = 0;
    int to = 0;
    while (from < elements.length || to < target.length) {
      int run = 0;
      while (from + run < elements.length
          && to + run < target.length
          && elements[from + run] == target[to + run]) {
        run++;
      }
      if (run > 0) {
        edits.keep(run);
        from += run;
        to += run;
        continue;
      }
      int survivor = to;
      while (survivor < target.length && target[survivor].id > highestId) {
        survivor++;
      }
      while (from < elements.length
          && (survivor == target.length || elements[from].id != target[survivor].id)) {
        edits.remove(elements[from++]);
      }
      int insertUntil = from == elements.length ? target.length : survivor;
      while (to < insertUntil) {
        edits.insert(target[to++]);
      }
      if (from < elements.length) {
        if (Blob.same(elements[from], target[to])) {
          edits.keep(1);
        } else {
          edits.change(target[to]);
        }
        from++;
        to++;
      }
    }
  }
}
