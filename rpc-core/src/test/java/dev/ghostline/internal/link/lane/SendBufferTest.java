package dev.ghostline.internal.link.lane;

import static dev.ghostline.internal.link.Fixtures.randomBytes;
import static dev.ghostline.internal.link.Fixtures.writerOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SendBufferTest {
  private final BodyPool pool = new BodyPool();
  private final SendBuffer buffer = new SendBuffer();

  @ParameterizedTest
  @ValueSource(longs = {0, (1L << 31) - (1 << 16), (1L << 32) - (1 << 16)})
  void readsAsOneStreamWhateverIsSplicedIn(long base) {
    skipTo(base);
    Random random = new Random(base);
    BitWriter model = new BitWriter();
    BitSet own = new BitSet();
    List<int[]> splices = new ArrayList<>();
    int start = 0;
    for (int step = 0; step < 2000; step++) {
      int header = model.byteLength();
      long number = random.nextLong() >>> random.nextInt(64);
      buffer.appendVar(number);
      model.writeVar(number);
      byte[] body = randomBytes(random, random.nextInt(5) == 0 ? 0 : random.nextInt(200));
      model.writeBytes(body, 0, body.length);
      int end = model.byteLength();
      if (random.nextBoolean()) {
        PooledBody shared = pool.copyOf(writerOf(body), true);
        buffer.splice(shared);
        shared.release();
        splices.add(new int[] {end, body.length});
        own.set(header, end - body.length);
      } else {
        buffer.append(body, body.length);
        own.set(header, end);
      }
      assertThat(buffer.readHeader(base + header, new BitReader()).readVar()).isEqualTo(number);

      if (random.nextInt(8) == 0) {
        int released = random.nextInt(start, end + 1);
        buffer.release(base + released);
        splices.removeIf(splice -> splice[0] <= released);
        start = released;
      } else if (random.nextInt(20) == 0) {
        buffer.shrink();
      }
      int from = random.nextInt(start, end + 1);
      int to = random.nextInt(from, end + 1);
      BitWriter copy = new BitWriter();
      buffer.copyTo(copy, base + from, base + to);
      assertThat(copy.toByteArray()).isEqualTo(Arrays.copyOfRange(model.array(), from, to));
      assertThat(new long[] {buffer.start(), buffer.end(), buffer.ownBytes(), pool.reliableBytes()})
          .containsExactly(
              base + start,
              base + end,
              own.get(start, end).cardinality(),
              splices.stream().mapToLong(splice -> splice[1]).sum());
    }
    buffer.release(buffer.end());
    assertThat(buffer.ownBytes()).isZero();
    assertThat(pool.reliableBytes()).isZero();
  }

  private void skipTo(long offset) {
    PooledBody filler = pool.copyOf(writerOf(new byte[1 << 16]), false);
    while (buffer.end() < offset) {
      buffer.splice(filler);
      buffer.release(buffer.end());
    }
  }
}
