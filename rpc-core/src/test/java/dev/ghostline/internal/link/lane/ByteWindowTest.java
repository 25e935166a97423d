package dev.ghostline.internal.link.lane;

import static dev.ghostline.internal.link.Fixtures.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.io.BitWriter;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteWindowTest {
  private final ByteWindow window = new ByteWindow();

  @Test
  void keepsTheLiveBytesAsItGrowsMovesAndShrinks() {
    Random random = new Random(1);
    byte[] stream = randomBytes(random, 4 << 20);
    for (int step = 0; step < 1500; step++) {
      int end = (int) window.end();
      int length = random.nextInt(step % 100 == 0 ? 100_000 : 300);
      int half = length / 2;
      window.put(end + half, stream, end + half, length - half);
      window.put(end, stream, end, half);
      window.release(random.nextLong(window.start(), window.end() + 1));
      if (random.nextInt(4) == 0) {
        window.shrink();
      }
      assertThat(window.end()).isEqualTo(end + length);
      assertThat(live()).isEqualTo(Arrays.copyOfRange(stream, (int) window.start(), end + length));
    }
    window.release(window.end());
    window.shrink();
    assertThat(window.array().length).isLessThanOrEqualTo(32 * 1024);
  }

  @Test
  void passesFourGibibytesInOneSmallArray() {
    byte[] block = randomBytes(new Random(2), 10);
    int strideBytes = 1 << 20;
    while (window.end() < (1L << 32) + 2L * strideBytes) {
      long offset = window.end() + strideBytes;
      window.put(offset, block, 0, block.length);
      window.release(offset);
      assertThat(live()).isEqualTo(block);
    }
    assertThat(window.array().length).isLessThan(2 * strideBytes);
  }

  @Test
  void appendsNumbersAsABitWriterDoes() {
    BitWriter expected = new BitWriter();
    for (int shift = 0; shift < 64; shift++) {
      for (long value : new long[] {-1L >>> shift, 1L << shift, 0}) {
        window.appendVar(value);
        expected.writeVar(value);
      }
    }
    assertThat(live()).isEqualTo(expected.toByteArray());
  }

  private byte[] live() {
    return Arrays.copyOfRange(
        window.array(), window.indexOf(window.start()), window.indexOf(window.end()));
  }
}
