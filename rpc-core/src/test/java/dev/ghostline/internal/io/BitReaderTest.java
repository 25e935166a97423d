package dev.ghostline.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BitReaderTest {
  @Test
  void readsWhereAPositionInBitsIsPastTheLargestInt() {
    BitWriter out = new BitWriter();
    out.write(5, 3);
    out.write(Long.MIN_VALUE + 1, 64);
    out.writeSmall(1000);
    out.writeSized(new byte[] {1, 2, 3});
    out.alignToByte();
    out.writeSized(new byte[] {4, 5});
    out.writeVar((1L << 53) - 1);
    int length = out.byteLength();
    byte[] lane = new byte[(1 << 28) + 100];
    for (int offset : new int[] {(1 << 28) - 4, 1 << 28, lane.length - length}) {
      System.arraycopy(out.array(), 0, lane, offset, length);
      BitReader in = new BitReader().wrap(lane, offset, length);
      assertThat(in.read(3)).isEqualTo(5);
      assertThat(new BitReader().take(in, 64).read(64)).isEqualTo(Long.MIN_VALUE + 1);
      assertThat(in.readSmall()).isEqualTo(1000);
      assertThat(in.readSized(3)).containsExactly(1, 2, 3);
      in.alignToByte();
      assertThat(in.readSized(2)).containsExactly(4, 5);
      assertThat(in.readCounter()).isEqualTo((1L << 53) - 1);
      assertThat(in.index()).isEqualTo(offset + length);
      assertThatThrownBy(in::readBit).isInstanceOf(MalformedException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 5, 1 << 28, 1 << 29, Integer.MAX_VALUE, Integer.MIN_VALUE})
  void aLengthThatTheDataDoesNotHoldIsMalformed(int length) {
    BitReader in = new BitReader().wrap(new byte[16], 0, 4);
    assertThatThrownBy(() -> in.readBytes(length)).isInstanceOf(MalformedException.class);
    assertThatThrownBy(() -> in.readBytes(new byte[16], 0, length))
        .isInstanceOf(MalformedException.class);
    assertThat(in.remaining()).isEqualTo(32);
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 53, Long.MAX_VALUE, Long.MIN_VALUE, -1})
  void aHugeNumberIsNeitherACounterNorAnInt(long value) {
    BitWriter out = new BitWriter();
    out.writeVar(value);
    BitReader in = new BitReader();
    assertThat(in.wrap(out.array(), 0, 10).readVar()).isEqualTo(value);
    assertThatThrownBy(() -> in.wrap(out.array(), 0, 10).readCounter())
        .isInstanceOf(MalformedException.class);
    assertThatThrownBy(() -> in.wrap(out.array(), 0, 10).readVar(Integer.MAX_VALUE))
        .isInstanceOf(MalformedException.class);
  }
}
