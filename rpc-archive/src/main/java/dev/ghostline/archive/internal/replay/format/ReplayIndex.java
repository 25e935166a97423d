package dev.ghostline.archive.internal.replay.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.model.Refusal;
import dev.ghostline.internal.description.DescriptionReader;
import dev.ghostline.internal.io.MalformedException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scan of a replay's blocks finds: its classes, its length, its marks and its keyframes. No
 * file stores an index, so one that was cut off or is still growing is read like any other.
 */
public final class ReplayIndex {
  /** A mark, by the server's time. */
  public record Marked(String name, long micros) {}

  private static final int KEYFRAME_BYTES = 32;
  private static final int MARK_BYTES = 128;

  /** A description takes many times its length once it is parsed. */
  private static final int DESCRIPTION_GROWTH = 16;

  public final ByteSource source;
  public final Catalog catalog;
  private final List<Marked> marks = new ArrayList<>();

  /** The server times of the first frame, and of the last that has been found. */
  public final long startMicros;

  private long endMicros;

  final MemoryBudget memory;

  /** Where the first block after the head starts, and where the last whole one ends. */
  final long firstOffset;

  long endOffset;

  private final LongArrayList keyframeMicros = new LongArrayList();
  private final LongArrayList keyframeOffsets = new LongArrayList();
  private boolean hasEnd;

  /**
   * Reads the head, and checks every block that is there.
   *
   * @param known the classes of a stream whose head leaves them out
   */
  public ReplayIndex(ByteSource source, MemoryBudget memory, @Nullable Catalog known) {
    this.source = source;
    this.memory = memory;
    checkPreamble(source);
    if (!hasFirstFrame(source)) {
      throw new Refusal("is cut short: it ends before its first frame");
    }
    Block head = Block.read(source, Block.PREAMBLE_BYTES);
    head.check(head.kind() == Block.HEAD, "is not a head");
    catalog = known != null ? known : readCatalog(head);
    startMicros = head.micros();
    endMicros = startMicros;
    firstOffset = head.end();
    endOffset = firstOffset;
    refresh();
  }

  /** Whether these bytes start as a replay does. */
  public static boolean isReplay(ByteSource source) {
    return startOf(source).equals(Block.MAGIC);
  }

  private static String startOf(ByteSource source) {
    return new String(
        source.read(0, (int) Math.min(source.size(), Block.MAGIC.length())), US_ASCII);
  }

  private static void checkPreamble(ByteSource source) {
    String start = startOf(source);
    if (start.isEmpty() || !Block.MAGIC.startsWith(start)) {
      throw new Refusal(start.isEmpty() ? "is empty" : "is not a Ghostline replay");
    }
    if (source.size() >= Block.PREAMBLE_BYTES) {
      int format = ByteBuffer.wrap(source.read(Block.MAGIC.length(), Integer.BYTES)).getInt();
      MalformedException.check(format > 0, "its format has no such number");
      if (format > Block.FORMAT) {
        throw new Refusal(
            "is of the later format " + format + ", and this release reads up to " + Block.FORMAT);
      }
    }
  }

  /** Whether the head has arrived, and the block after it. */
  public static boolean hasFirstFrame(ByteSource source) {
    return hasBlockAt(source, Block.PREAMBLE_BYTES)
        && hasBlockAt(source, Block.read(source, Block.PREAMBLE_BYTES).end());
  }

  private static boolean hasBlockAt(ByteSource source, long offset) {
    return source.size() >= offset + Block.HEADER_BYTES
        && source.size() >= Block.read(source, offset).end();
  }

  private Catalog readCatalog(Block head) {
    memory.charge((long) DESCRIPTION_GROWTH * head.bytes());
    try {
      return new Catalog(
          DescriptionReader.read(new String(head.readContents(source, memory), UTF_8)));
    } catch (IllegalArgumentException unreadable) {
      throw new Refusal("has a description that cannot be read: " + unreadable.getMessage());
    }
  }

  public long endMicros() {
    return endMicros;
  }

  /** A mark is written before the block of its frame, which a crash may have cost. */
  public List<Marked> marks() {
    return marks.stream().filter(mark -> mark.micros() <= endMicros).toList();
  }

  /** Whether no more frames will come. */
  public boolean isWhole() {
    return hasEnd || source.hasStopped();
  }

  /** Takes in the blocks that have been completed since the last look. */
  public void refresh() {
    long size = hasEnd ? 0 : source.size();
    while (size - endOffset >= Block.HEADER_BYTES) {
      Block block = Block.read(source, endOffset);
      if (block.end() > size) {
        return;
      }
      add(block);
      endOffset = block.end();
      block.check(!hasEnd || endOffset == size, "is the last, but more follows");
    }
  }

  private void add(Block block) {
    block.readStored(source, memory);
    block.check(block.kind() != Block.HEAD && block.micros() >= endMicros, "is out of order");
    if (block.kind() == Block.FRAMES) {
      endMicros = block.micros();
    } else if (block.kind() == Block.KEYFRAME) {
      block.check(block.micros() == endMicros, "is out of order");
      memory.charge(KEYFRAME_BYTES);
      keyframeMicros.add(block.micros());
      keyframeOffsets.add(block.offset());
    } else if (block.kind() == Block.MARK) {
      block.check(block.bytes() <= ReplayEncoder.MOST_MARK_BYTES, "is too long for a mark");
      memory.charge(MARK_BYTES + 2L * block.bytes());
      marks.add(new Marked(new String(block.readContents(source, memory), UTF_8), block.micros()));
    } else {
      hasEnd = true;
    }
  }

  /** The offset of the last keyframe at or before a time, or of the first frame. */
  long keyframeBefore(long micros) {
    int found = Arrays.binarySearch(keyframeMicros.elements(), 0, keyframeMicros.size(), micros);
    int last = found >= 0 ? found : -found - 2;
    return last < 0 ? firstOffset : keyframeOffsets.getLong(last);
  }
}
