package dev.ghostline.archive.internal.save;

import dev.ghostline.internal.keep.ActorRecord;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/**
 * The constants of a save. docs/save-format.md has all of it.
 *
 * <pre>
 * file    = "GHOSTSAV" | format:32 | length of the body:32 | its CRC-32 | CRC-32 of all that | body
 * body    = deflate(section...)
 * section = kind:8 | length:32 | bytes
 * </pre>
 */
final class SaveFormat {
  static final byte[] MAGIC = "GHOSTSAV".getBytes(StandardCharsets.US_ASCII);
  static final int VERSION = 1;
  static final int HEADER_BYTES = MAGIC.length + 4 * Integer.BYTES;

  // The sections, in their order. The first two come once.
  static final int HEAD = 1;
  static final int CLASSES = 2;
  static final int ACTORS = 3;
  static final int GONE = 4;
  static final int PLAYER = 5;

  /** Before compression, with the players in it. */
  static final int MOST_BYTES = 1 << 30;

  /** A chunk is ended soon after 128 KiB, so this holds any with the largest actor. */
  static final int MOST_SECTION_BYTES = ActorRecord.MOST_BYTES + (1 << 20);

  static final int MOST_CLASS_BYTES = 1 << 20;
  static final int MOST_PARTS = 10_000_000;

  private SaveFormat() {}

  static int checksum(byte[] bytes, int from, int to) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, to - from);
    return (int) crc.getValue();
  }
}
