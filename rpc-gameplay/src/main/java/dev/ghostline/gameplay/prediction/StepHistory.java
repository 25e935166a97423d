package dev.ghostline.gameplay.prediction;

/** An owner's recent steps by sequence number: each one's input row, and the state it led to. */
final class StepHistory {
  final long[] inputs;
  final long[] states;
  private final int capacity;
  private final int inputWidth;
  final int stateWidth;

  StepHistory(int leastCapacity, int inputWidth, int stateWidth) {
    capacity = capacityFor(leastCapacity);
    this.inputWidth = inputWidth;
    this.stateWidth = stateWidth;
    inputs = new long[capacity * inputWidth];
    states = new long[capacity * stateWidth];
  }

  /** A power of two, so that sequence numbers may wrap. */
  static int capacityFor(int leastCapacity) {
    return Integer.highestOneBit(leastCapacity) * 2;
  }

  /** Whether a step this far back is still here. */
  boolean reaches(int steps) {
    return steps < capacity;
  }

  int inputAt(int sequence) {
    return (sequence & (capacity - 1)) * inputWidth;
  }

  int stateAt(int sequence) {
    return (sequence & (capacity - 1)) * stateWidth;
  }

  boolean hasState(int sequence, long[] state) {
    return holds(states, stateAt(sequence), state, stateWidth);
  }

  /** Whether one array has, at an index, the first values of another. */
  static boolean holds(long[] array, int at, long[] values, int count) {
    for (int i = 0; i < count; i++) {
      if (array[at + i] != values[i]) {
        return false;
      }
    }
    return true;
  }

  void putState(int sequence, long[] state) {
    System.arraycopy(state, 0, states, stateAt(sequence), stateWidth);
  }
}
