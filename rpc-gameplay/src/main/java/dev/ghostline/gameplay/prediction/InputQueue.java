package dev.ghostline.gameplay.prediction;

/** The inputs that the server has received and not yet applied, each once and in order. */
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
final class InputQueue {
  final long[] rows;
  private final int[] sequences;
  private final int width;
  private int oldest;
  private int size;
  private int received;

  InputQueue(int capacity, int width) {
    this.width = width;
    rows = new long[capacity * width];
    sequences = new int[capacity];
  }

  void restart(int sequence) {
    size = 0;
    received = sequence;
  }

  /** The sequence number of the newest row that has come. */
  int received() {
    return received;
  }

  /** Takes the new rows. When it is full, the oldest give way. */
  void add(InputBatch batch) {
    for (int row = batch.rowsAfter(received) - 1; row >= 0; row--) {
      if (size == sequences.length) {
        remove();
      }
      int index = (oldest + size++) % sequences.length;
      received = batch.newest - row;
      sequences[index] = received;
      System.arraycopy(batch.values, row * width, rows, index * width, width);
    }
  }

  int size() {
    return size;
  }

  /** Where the oldest row starts in {@link #rows}. */
  int offset() {
    return oldest * width;
  }

  /** The sequence number of the oldest row. */
  int oldest() {
    return sequences[oldest];
  }

  /** Removes the oldest row, and returns its sequence number. */
  int remove() {
    int sequence = sequences[oldest];
    oldest = (oldest + 1) % sequences.length;
    size--;
    return sequence;
  }
}
