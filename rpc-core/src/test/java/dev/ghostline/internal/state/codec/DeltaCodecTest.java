package dev.ghostline.internal.state.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.History;
import dev.ghostline.internal.state.model.Layouts;
import dev.ghostline.internal.state.model.RowShape;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Shape;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

@SuppressWarnings("deprecation") // It drives the stubs as the engine does.
class DeltaCodecTest {
  record Vector(float x, float y, float z) {}

  @NetClass
  static class Mixed extends Actor {
    @Replicated boolean flag;
    @Replicated byte small;
    @Replicated int count;
    @Replicated long huge;
    @Replicated float exact;
    @Replicated double precise;

    @Replicated
    @Quantized(min = -100, max = 100, precision = 0.001)
    Vector position;

    @Replicated
    @Quantized(min = -1, max = 1, precision = 0.001)
    Vector direction;
  }

  @NetClass
  static class Body extends Actor {
    @Replicated
    @Quantized(min = -100, max = 100, precision = 0.001)
    float x;

    @Replicated
    @Quantized(min = -100, max = 100, precision = 0.001)
    float y;

    @Replicated
    @Quantized(min = -100, max = 100, precision = 0.001)
    float z;
  }

  private final DeltaCodec codec = new DeltaCodec();
  private final Random random = new Random(1);

  @Test
  void anyVersionSurvivesAgainstAnyBaselines() {
    for (int round = 0; round < 5000; round++) {
      RowShape shape = shapeOf(Mixed.class);
      int slots = shape.widths.length;
      History history = new History(shape);
      long[] values = new long[slots];
      long[] ticks = new long[3];
      for (int i = 0; i < ticks.length; i++) {
        long gap = random.nextInt(10) == 0 ? random.nextInt(100_000) : random.nextInt(3);
        ticks[i] = (i == 0 ? 0 : ticks[i - 1]) + 1 + gap;
        change(shape, values);
        history.add(ticks[i], values);
      }
      int base = history.at(ticks[1]);
      int older = random.nextBoolean() ? history.at(ticks[0]) : History.NONE;
      boolean overlayFollows = random.nextBoolean();
      BitWriter out = new BitWriter();
      codec.write(out, history, base, older, overlayFollows);

      BitReader in = new BitReader().wrapBits(out.array(), 0, out.bitLength());
      long[] decoded = new long[slots];
      assertThat(codec.read(in, history, ticks[2], base, older, decoded)).isEqualTo(overlayFollows);
      assertThat(decoded).isEqualTo(values);
      assertThat(in.remaining()).isZero();
    }
  }

  @Test
  void steadyMotionCostsTheSameAtAnySpeed() {
    for (long speed : new long[] {1, 100, 10_000}) {
      History history = new History(shapeOf(Body.class));
      for (long tick : new long[] {2, 4, 9}) {
        history.add(tick, new long[] {tick * speed, tick * speed, tick * speed});
      }
      assertThat(bitsOf(history, 4, 2)).isEqualTo(5);
    }
  }

  @Test
  void randomJumpsCostAtMostFourBitsMoreThanTheValuesWhole() {
    for (int round = 0; round < 1000; round++) {
      History history = new History(shapeOf(Body.class));
      for (long tick = 1; tick <= 3; tick++) {
        history.add(tick, random.longs(3, 0, 200_001).toArray());
      }
      assertThat(bitsOf(history, 2, 1)).isLessThanOrEqualTo(3 * 18 + 4);
    }
  }

  @Test
  void anySetOfRowsSurvivesWithinItsBound() {
    for (int round = 0; round < 20_000; round++) {
      long rows = random.nextLong();
      for (int thinning = random.nextInt(6); thinning > 0; thinning--) {
        rows &= random.nextLong();
      }
      rows = (random.nextBoolean() ? rows : ~rows) >>> random.nextInt(64) << random.nextInt(64);
      rows |= 1L << random.nextInt(64);
      BitWriter out = new BitWriter();
      RowSet.write(out, rows);

      BitReader in = new BitReader().wrapBits(out.array(), 0, out.bitLength());
      assertThat(RowSet.read(in)).isEqualTo(rows);
      assertThat(in.remaining()).isZero();
      assertThat(out.bitLength()).isLessThanOrEqualTo(RowSet.MOST_BITS);
    }
  }

  private static RowShape shapeOf(Class<? extends Actor> type) {
    Layouts layouts = new Layouts();
    return layouts.shapeOf(List.of(layouts.of(NetType.of(type)).project(Audiences.EVERYONE)));
  }

  /** Each slot rests, creeps, leaps or goes to an extreme. */
  private void change(RowShape shape, long[] slots) {
    for (int slot = 0; slot < slots.length; slot++) {
      long value =
          switch (random.nextInt(5)) {
            case 0 -> slots[slot] + (random.nextLong() >> random.nextInt(64));
            case 1 -> slots[slot] + random.nextInt(9) - 4;
            case 2 -> random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE;
            default -> slots[slot];
          };
      int width = shape.widths[slot];
      slots[slot] = width == Shape.VARYING ? value : value & Bits.mask(width);
    }
  }

  private int bitsOf(History history, long baseTick, long olderTick) {
    BitWriter out = new BitWriter();
    int base = history.at(baseTick);
    int older = history.at(olderTick);
    codec.write(out, history, base, older, false);
    return out.bitLength();
  }
}
