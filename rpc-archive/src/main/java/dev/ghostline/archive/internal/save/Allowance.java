package dev.ghostline.archive.internal.save;

/** Counts what a save unfolds to as it is read, and ends the reading at the first limit. */
final class Allowance {
  /**
   * The least that these take in the heap once restored, so that nothing which would fit is
   * refused.
   */
  private static final int PART_BYTES = 300;

  private static final int OBJECT_BYTES = 16;

  private final long heapBytes;
  private long bytes;
  private long parts;
  private long objects;

  Allowance(long heapBytes) {
    this.heapBytes = heapBytes;
  }

  void takeBytes(int count) {
    bytes += count;
    SaveReader.require(
        bytes <= SaveFormat.MOST_BYTES, "is over the limit of " + SaveFormat.MOST_BYTES + " bytes");
    checkHeap();
  }

  void takeParts(int count) {
    parts += count;
    if (parts > SaveFormat.MOST_PARTS) {
      throw new SaveReader.Refusal(
          "is over the limit of " + SaveFormat.MOST_PARTS + " actors and components");
    }
    checkHeap();
  }

  void takeObject() {
    objects++;
    checkHeap();
  }

  /** The bytes are there three times: in their sections, in their records, and as values. */
  private void checkHeap() {
    if (3 * bytes + PART_BYTES * parts + OBJECT_BYTES * objects > heapBytes) {
      throw new SaveReader.Refusal(
          "is too large for this process's heap of " + (heapBytes >> 20) + " MB");
    }
  }
}
