package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.io.MalformedException;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Raw deflate (RFC 1951), with no header and no checksum, since the packets have their own. */
public final class Deflation {
  private Deflation() {}

  /** Returns the bytes themselves if they do not get smaller. */
  static byte[] deflate(byte[] bytes) {
    // The fastest level, since it runs within a tick.
    Deflater deflater = new Deflater(Deflater.BEST_SPEED, /* nowrap= */ true);
    try {
      deflater.setInput(bytes);
      deflater.finish();
      byte[] out = new byte[bytes.length];
      int length = 0;
      while (length < out.length && !deflater.finished()) {
        length += deflater.deflate(out, length, out.length - length);
      }
      return deflater.finished() ? Arrays.copyOf(out, length) : bytes;
    } finally {
      deflater.end();
    }
  }

  /** Inflates to exactly the length that was announced, and never beyond it. */
  public static byte[] inflate(byte[] deflated, int length) {
    Inflater inflater = new Inflater(/* nowrap= */ true);
    try {
      // Without a header, zlib may want to read one byte past the end.
      inflater.setInput(Arrays.copyOf(deflated, deflated.length + 1));
      byte[] bytes = new byte[length];
      MalformedException.check(
          inflater.inflate(bytes) == length
              && inflater.inflate(new byte[1]) == 0
              && inflater.finished(),
          "compressed bytes do not have their stated length");
      return bytes;
    } catch (DataFormatException e) {
      throw new MalformedException("compressed bytes are damaged");
    } finally {
      inflater.end();
    }
  }
}
