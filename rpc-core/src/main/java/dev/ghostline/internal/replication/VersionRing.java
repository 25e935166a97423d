package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The recent versions of one entity, in the order of their ticks. */
final class VersionRing {
  /** The most that a server keeps, and so how far back a baseline can lie. */
  static final int MOST = 128;

  private final Layout layout;
  private @Nullable Version[] ring = new Version[1];
  private int head;
  private int size;
  private long bytes;

  VersionRing(Layout layout) {
    this.layout = layout;
  }

  int size() {
    return size;
  }

  long bytes() {
    return bytes;
  }

  Version get(int index) {
    return requireNonNull(ring[head + index & ring.length - 1]);
  }

  Version newest() {
    return get(size - 1);
  }

  @Nullable Version find(long tick) {
    for (int index = size - 1; index >= 0; index--) {
      Version version = get(index);
      if (version.tick <= tick) {
        return version.tick == tick ? version : null;
      }
    }
    return null;
  }

  /** Adds a version in its place. Its tick must be new here. */
  void add(Version version) {
    if (size == ring.length) {
      resize(size * 2);
    }
    int index = size++;
    for (; index > 0 && get(index - 1).tick > version.tick; index--) {
      ring[head + index & ring.length - 1] = get(index - 1);
    }
    ring[head + index & ring.length - 1] = version;
    bytes += version.bytes;
  }

  void removeOldest() {
    Version oldest = get(0);
    ring[head] = null;
    head = head + 1 & ring.length - 1;
    size--;
    bytes -= oldest.bytes;
    layout.recycle(oldest);
  }

  void clear() {
    while (size > 0) {
      removeOldest();
    }
  }

  /** Gives back the room of a ring that has come to rest. */
  void shrink() {
    if (size == 1 && ring.length > 2) {
      resize(2);
    }
  }

  private void resize(int capacity) {
    Version[] resized = new Version[capacity];
    for (int index = 0; index < size; index++) {
      resized[index] = get(index);
    }
    ring = resized;
    head = 0;
  }
}
