package dev.ghostline.internal.replication;

import java.util.Arrays;

/** A set of one connection's slots, as bits. */
final class SlotSet {
  private long[] words = {};

  /** Makes room for a multiple of 64 slots. */
  void grow(int capacity) {
    words = Arrays.copyOf(words, capacity / Long.SIZE);
  }

  void copyFrom(SlotSet other) {
    if (words.length != other.words.length) {
      words = new long[other.words.length];
    }
    System.arraycopy(other.words, 0, words, 0, words.length);
  }

  void add(int slot) {
    words[slot >>> 6] |= 1L << slot;
  }

  void remove(int slot) {
    words[slot >>> 6] &= ~(1L << slot);
  }

  void remove(int from, int to) {
    int first = from >>> 6;
    int last = (to - 1) >>> 6;
    for (int word = first; word <= last; word++) {
      words[word] &= ~((word == first ? -1L << from : -1L) & (word == last ? -1L >>> -to : -1L));
    }
  }

  int count() {
    int count = 0;
    for (long word : words) {
      count += Long.bitCount(word);
    }
    return count;
  }

  /** The first member from a slot on, or -1. */
  int next(int from) {
    int word = from >>> 6;
    if (word >= words.length) {
      return -1;
    }
    long bits = words[word] & (-1L << from);
    while (bits == 0) {
      if (++word == words.length) {
        return -1;
      }
      bits = words[word];
    }
    return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
  }

  /** Puts the members from a slot on into an array until that is full, and returns how many. */
  int list(int from, int[] into) {
    int count = 0;
    for (int word = from >>> 6; word < words.length; word++) {
      long bits = word == from >>> 6 ? words[word] & (-1L << from) : words[word];
      for (; bits != 0; bits &= bits - 1) {
        if (count == into.length) {
          return count;
        }
        into[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
    }
    return count;
  }
}
