package dev.ghostline.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BitWriterTest {
  @Test
  void whatIsWrittenIsReadBackAtAnyOffset() {
    Random random = new Random(1);
    long[] values =
        LongStream.generate(() -> random.nextLong() >>> random.nextInt(64)).limit(2000).toArray();
    BitWriter out = new BitWriter();
    for (long value : values) {
      out.write(value, Bits.width(value));
      out.writeVar(value);
      out.writeSmall(value >>> 12);
    }

    BitReader in = new BitReader().wrapBits(out.toByteArray(), 0, out.bitLength());
    for (long value : values) {
      assertThat(new long[] {in.read(Bits.width(value)), in.readVar(), in.readSmall()})
          .containsExactly(value, value, value >>> 12);
    }
    assertThat(in.remaining()).isZero();
  }

  @Test
  void aLengthWhoseBitsWouldOverflowIsAClearError() {
    assertThatThrownBy(() -> new BitWriter().writeBytes(new byte[0], 0, 1 << 28))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("limit");
  }
}
