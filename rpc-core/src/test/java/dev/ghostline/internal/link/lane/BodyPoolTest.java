package dev.ghostline.internal.link.lane;

import static dev.ghostline.internal.link.Fixtures.randomBytes;
import static dev.ghostline.internal.link.Fixtures.writerOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.io.BitWriter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyPoolTest {
  private final BodyPool pool = new BodyPool();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 32, 33, 16_384, 16_385, 1 << 20})
  void aBodyIsCountedOnceUntilItsLastHolderLetsGo(int length) {
    byte[] bytes = randomBytes(new Random(length), length);
    PooledBody body = pool.copyOf(writerOf(bytes), true).retain();
    PooledBody unreliable = pool.copyOf(writerOf(new byte[length]), false);
    assertThat(pool.reliableBytes()).isEqualTo(length);

    unreliable.release();
    body.release();
    assertThat(pool.reliableBytes()).isEqualTo(length);
    assertThat(Arrays.copyOf(body.array(), body.length())).isEqualTo(bytes);

    body.release();
    assertThat(pool.reliableBytes()).isZero();
  }

  @Test
  void aBurstLeavesLittleBehind() {
    Set<PooledBody> first = burst(1000, 16_384);
    Set<PooledBody> reused = burst(1000, 16_384);
    reused.retainAll(first);
    assertThat(reused.size()).isBetween(1, 128);
  }

  @Test
  void aBurstOfOneSizeDoesNotEndThePoolingOfOthers() {
    burst(1000, 16_384);
    Set<PooledBody> first = burst(10, 100);
    assertThat(burst(10, 100)).isEqualTo(first);
  }

  private Set<PooledBody> burst(int count, int length) {
    BitWriter written = writerOf(new byte[length]);
    Set<PooledBody> bodies = new HashSet<>();
    for (int i = 0; i < count; i++) {
      bodies.add(pool.copyOf(written, true));
    }
    bodies.forEach(PooledBody::release);
    return bodies;
  }
}
