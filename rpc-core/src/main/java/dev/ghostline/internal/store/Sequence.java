package dev.ghostline.internal.store;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A list in which adding, removing and finding a node's index stay cheap at any size: an unrolled
 * list of chunks, with the index at which each starts. A node is in one sequence at most.
 */
public final class Sequence<N extends Sequence.Node> {
  /** Short enough to shift and search quickly; a million nodes still have only a few thousand. */
  private static final int CHUNK_NODES = 256;

  private static final Chunk[] NO_CHUNKS = {};
  private static final int[] NO_STARTS = {};

  /** What a sequence holds. */
  public abstract static class Node {
    @Nullable Chunk chunk;

    /** Whether it is in a sequence now. */
    public final boolean isListed() {
      return chunk != null;
    }
  }

  private static final class Chunk {
    @Nullable Node[] nodes;
    int size;
    int number;

    Chunk(int capacity) {
      nodes = new Node[capacity];
    }

    void append(Chunk source, int from) {
      for (int i = from; i < source.size; i++) {
        requireNonNull(source.nodes[i]).chunk = this;
        insert(size, source.nodes[i]);
        source.nodes[i] = null;
      }
      source.size = from;
    }

    void insert(int at, @Nullable Node node) {
      if (size == nodes.length) {
        nodes = Arrays.copyOf(nodes, 2 * size);
      }
      System.arraycopy(nodes, at, nodes, at + 1, size++ - at);
      nodes[at] = node;
    }
  }

  /** None of them is empty. */
  private Chunk[] chunks = NO_CHUNKS;

  private int[] starts = NO_STARTS;

  /**
   * The starts from this chunk on are short by the shift, so that edits close together are cheap.
   */
  private int shiftedFrom;

  private int shift;
  private int chunkCount;
  private int size;

  /** The chunk last used, which spares a loop over the nodes its searches. */
  private int recent;

  public int size() {
    return size;
  }

  @SuppressWarnings("unchecked") // Only add puts nodes here.
  public N get(int index) {
    checkIndex(index, size);
    int number = chunkOf(index);
    return (N) requireNonNull(chunks[number].nodes[index - startOf(number)]);
  }

  /** The node must be in this sequence. */
  @SuppressWarnings("ReferenceEquality") // Equal nodes are still different places.
  public int indexOf(N node) {
    Chunk chunk = requireNonNull(node.chunk);
    int at = chunk.size - 1;
    while (chunk.nodes[at] != node) {
      at--;
    }
    return startOf(chunk.number) + at;
  }

  public void add(int index, N node) {
    checkIndex(index, size + 1);
    if (chunkCount == 0) {
      insertChunk(0, new Chunk(2), 0);
    }
    int number = index == size ? chunkCount - 1 : chunkOf(index);
    if (chunks[number].size == CHUNK_NODES) {
      // Appending leaves the chunks full, and inserting leaves room on both sides.
      int kept = index == size ? CHUNK_NODES : CHUNK_NODES / 2;
      Chunk next = new Chunk(CHUNK_NODES);
      next.append(chunks[number], kept);
      insertChunk(number + 1, next, startOf(number) + kept);
      number += index >= startOf(number + 1) ? 1 : 0;
    }
    node.chunk = chunks[number];
    chunks[number].insert(index - startOf(number), node);
    shiftAfter(number, 1);
  }

  public N remove(int index) {
    N node = get(index);
    Chunk chunk = requireNonNull(node.chunk);
    int number = chunk.number;
    int at = index - startOf(number);
    node.chunk = null;
    System.arraycopy(chunk.nodes, at + 1, chunk.nodes, at, --chunk.size - at);
    chunk.nodes[chunk.size] = null;
    shiftAfter(number, -1);
    if (number > 0 && chunks[number - 1].size + chunk.size <= CHUNK_NODES / 2) {
      chunks[number - 1].append(chunk, 0);
    }
    if (chunk.size == 0) {
      removeChunk(number);
    }
    return node;
  }

  /** Puts a node in the place of another, which it returns. */
  public N set(int index, N node) {
    N previous = get(index);
    Chunk chunk = requireNonNull(previous.chunk);
    previous.chunk = null;
    node.chunk = chunk;
    chunk.nodes[index - startOf(chunk.number)] = node;
    return previous;
  }

  public void clear() {
    for (int i = 0; i < size; i++) {
      get(i).chunk = null;
    }
    chunks = NO_CHUNKS;
    starts = NO_STARTS;
    chunkCount = 0;
    shiftedFrom = 0;
    shift = 0;
    size = 0;
  }

  private void checkIndex(int index, int end) {
    if (index < 0 || index >= end) {
      throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size);
    }
  }

  private int chunkOf(int index) {
    if (recent >= chunkCount
        || index < startOf(recent)
        || index >= startOf(recent) + chunks[recent].size) {
      int found =
          shiftedFrom < chunkCount && index >= startOf(shiftedFrom)
              ? Arrays.binarySearch(starts, shiftedFrom, chunkCount, index - shift)
              : Arrays.binarySearch(starts, 0, shiftedFrom, index);
      recent = found >= 0 ? found : -2 - found;
    }
    return recent;
  }

  private void shiftAfter(int number, int nodes) {
    size += nodes;
    shiftFrom(number + 1);
    shift += nodes;
  }

  private int startOf(int number) {
    return starts[number] + (number >= shiftedFrom ? shift : 0);
  }

  private void shiftFrom(int number) {
    for (; shiftedFrom < number; shiftedFrom++) {
      starts[shiftedFrom] += shift;
    }
    while (shiftedFrom > number) {
      starts[--shiftedFrom] -= shift;
    }
  }

  private void insertChunk(int number, Chunk chunk, int start) {
    shiftFrom(number);
    if (chunkCount == chunks.length) {
      chunks = Arrays.copyOf(chunks, Math.max(1, 2 * chunkCount));
      starts = Arrays.copyOf(starts, chunks.length);
    }
    System.arraycopy(chunks, number, chunks, number + 1, chunkCount - number);
    System.arraycopy(starts, number, starts, number + 1, chunkCount - number);
    chunkCount++;
    chunks[number] = chunk;
    starts[number] = start - shift;
    renumberFrom(number);
  }

  private void removeChunk(int number) {
    shiftFrom(number);
    chunkCount--;
    System.arraycopy(chunks, number + 1, chunks, number, chunkCount - number);
    System.arraycopy(starts, number + 1, starts, number, chunkCount - number);
    Arrays.fill(chunks, chunkCount, chunkCount + 1, null);
    renumberFrom(number);
  }

  private void renumberFrom(int number) {
    for (int i = number; i < chunkCount; i++) {
      chunks[i].number = i;
    }
  }
}
