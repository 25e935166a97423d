package dev.ghostline.archive.internal.replay.format;

import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.codec.Deflation;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * The header of a block. Its checksum covers the block's place too, so one that is missing or has
 * moved shows as damage, and a length is believed only if it is sound.
 *
 * <pre>
 * kind:1 | stored bytes:4 | bytes:4 | microseconds:8 | CRC-32 of the offset and these:4
 * | raw deflate | its CRC-32:4
 * </pre>
 *
 * @param micros the server time of the mark, or else of the last frame so far
 */
record Block(long offset, int kind, int storedBytes, int bytes, long micros) {
  static final String MAGIC = "GHOSTRPL";
  static final int FORMAT = 1;
  static final int PREAMBLE_BYTES = MAGIC.length() + Integer.BYTES;

  static final int HEAD = 0;
  static final int FRAMES = 1;
  static final int KEYFRAME = 2;
  static final int MARK = 3;
  static final int END = 4;

  static final int HEADER_BYTES = 21;
  static final int MOST_BYTES = 96 << 20;

  /** Longer than any server has run, and short enough to count in nanoseconds. */
  private static final long MOST_MICROS = 1L << 52;

  long end() {
    return offset + HEADER_BYTES + storedBytes + Integer.BYTES;
  }

  byte[] header() {
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES);
    out.put((byte) kind).putInt(storedBytes).putInt(bytes).putLong(micros);
    return out.putInt(checksumOfHeader(offset, out.array())).array();
  }

  static Block read(ByteSource source, long offset) {
    ByteBuffer in = ByteBuffer.wrap(source.read(offset, HEADER_BYTES));
    Block block = new Block(offset, in.get(), in.getInt(), in.getInt(), in.getLong());
    block.check(in.getInt() == checksumOfHeader(offset, in.array()), "fails its checksum");
    block.check(
        block.kind >= HEAD
            && block.kind <= END
            && block.storedBytes >= 0
            && block.bytes >= 0
            && Math.max(block.storedBytes, block.bytes) <= MOST_BYTES
            && block.micros >= 0
            && block.micros <= MOST_MICROS,
        "has a header that is out of range");
    return block;
  }

  /** Its bytes as they are stored, with their checksum behind them. */
  byte[] readStored(ByteSource source, MemoryBudget memory) {
    memory.checkRoom((long) storedBytes + bytes);
    byte[] stored = source.read(offset + HEADER_BYTES, storedBytes + Integer.BYTES);
    check(
        ByteBuffer.wrap(stored).getInt(storedBytes) == checksum(stored, 0, storedBytes),
        "fails its checksum");
    return stored;
  }

  byte[] readContents(ByteSource source, MemoryBudget memory) {
    return Deflation.inflate(Arrays.copyOf(readStored(source, memory), storedBytes), bytes);
  }

  void check(boolean sound, String predicate) {
    if (!sound) {
      throw new MalformedException("the block at byte " + offset + " " + predicate);
    }
  }

  private static int checksumOfHeader(long offset, byte[] header) {
    int length = HEADER_BYTES - Integer.BYTES;
    ByteBuffer covered =
        ByteBuffer.allocate(Long.BYTES + length).putLong(offset).put(header, 0, length);
    return checksum(covered.array(), 0, covered.capacity());
  }

  static int checksum(byte[] array, int from, int length) {
    CRC32 crc = new CRC32();
    crc.update(array, from, length);
    return (int) crc.getValue();
  }
}
