package dev.ghostline.archive.internal.replay.model;

/** What a reader may still take of the heap. A small file can ask for a great deal. */
public final class MemoryBudget {
  private final long mostBytes;
  private long usedBytes;

  public MemoryBudget(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  /** Unless the game says otherwise, a quarter of the heap. */
  public static long usualBytes() {
    return Runtime.getRuntime().maxMemory() / 4;
  }

  /** For what this process has recorded itself. */
  public static MemoryBudget unlimited() {
    return new MemoryBudget(Long.MAX_VALUE);
  }

  /** One with what is left of this, whose use does not count here. */
  public MemoryBudget rest() {
    return new MemoryBudget(mostBytes - usedBytes);
  }

  /** A negative amount gives back. */
  public void charge(long bytes) {
    checkRoom(bytes);
    usedBytes += bytes;
  }

  /** For what is held only for a moment. */
  public void checkRoom(long bytes) {
    if (bytes > mostBytes - usedBytes) {
      throw new Refusal("needs more memory than its limit of " + mostBytes + " bytes");
    }
  }
}
