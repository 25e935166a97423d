package dev.ghostline.internal.link.lane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReceiveLaneTest {
  private final ReceiveLane lane = new ReceiveLane(0);

  @Test
  void aLaneFullOfHolesRefusesAnotherButTakesWhatFillsOne() {
    byte[] zero = {0};
    for (int hole = 1; hole < 1024; hole++) {
      assertThat(lane.put(2L * hole, zero, 0, 1)).isTrue();
    }
    assertThat(lane.put(5000, zero, 0, 1)).isFalse();
    assertThat(lane.put(3, zero, 0, 1)).isTrue();
    assertThat(lane.put(5000, zero, 0, 1)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(longs = {1024 + Message.ENVELOPE_BYTES + 1, 1L << 31, 1L << 32, Long.MAX_VALUE})
  void aLengthOverTheLimitIsRefusedBeforeItsBodyComes(long length) {
    BitWriter out = new BitWriter();
    out.writeVar(length << 1);
    lane.put(0, out.array(), 0, out.byteLength());
    assertRefused("size limit");
  }

  @Test
  void aNumberThatNeverEndsIsRefused() {
    byte[] endless = new byte[100];
    Arrays.fill(endless, (byte) 0x80);
    lane.put(0, endless, 0, endless.length);
    assertRefused("64 bits");
  }

  @Test
  void theFirstMessageCannotRepeatAnother() {
    lane.put(0, new byte[] {1}, 0, 1);
    assertRefused("repeats");
  }

  @Test
  void messagesAreReadPastFourGibibytes() {
    int length = 1 << 15;
    BitWriter out = new BitWriter();
    out.writeVar(2L * length);
    out.writeVar(Message.FIRST_CALL);
    out.writeVar(0);
    out.writeBytes(new byte[length], 0, length);
    long offset = 0;
    for (int count = 0; count <= (1L << 32) / length; count++) {
      out.array()[out.byteLength() - length] = (byte) count;
      lane.put(offset, out.array(), 0, out.byteLength());
      if (lane.peek(length).body.read(8) != (count & 0xFF)) {
        throw new AssertionError("A wrong body at " + offset);
      }
      lane.consume();
      offset += out.byteLength();
    }
    assertThat(lane.put(0, out.array(), 0, 100)).as("a very late repeat").isTrue();
    assertThat(lane.peek(length)).isNull();
    assertThat(lane.consumed()).isEqualTo(offset).isGreaterThan(1L << 32);
  }

  private void assertRefused(String cause) {
    assertThatThrownBy(() -> lane.peek(1024))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining(cause);
  }
}
