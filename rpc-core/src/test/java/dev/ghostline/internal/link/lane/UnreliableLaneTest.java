package dev.ghostline.internal.link.lane;

import static dev.ghostline.internal.link.Fixtures.methodNamed;
import static dev.ghostline.internal.link.Fixtures.randomBytes;
import static dev.ghostline.internal.link.Fixtures.readerOf;
import static dev.ghostline.internal.link.Fixtures.writerOf;
import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.COLLECTION;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.net.DropCause;
import dev.ghostline.spi.RpcMethod;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnreliableLaneTest {
  private static final RpcMethod CALL = methodNamed("call");

  private final List<DropCause> drops = new ArrayList<>();
  private final UnreliableLane lane = new UnreliableLane((method, cause) -> drops.add(cause));

  @SuppressWarnings("ArrayRecordComponent") // Never compared with equals.
  private record Call(long target, long after, byte[] body) {}

  @ParameterizedTest
  @ValueSource(longs = {-1, 5, 1L << 32, (1L << 53) - 1})
  void callsAreReadBackInOrderFromSectionsOfAnySize(long mainEnd) {
    Random random = new Random(mainEnd);
    ArrayDeque<Call> expected = new ArrayDeque<>();
    for (int i = 0; i < 500; i++) {
      Call call =
          new Call(
              random.nextInt(-1, 1),
              random.nextLong(mainEnd + 3),
              randomBytes(random, random.nextInt(i % 9 == 0 ? 1000 : 4)));
      lane.add(envelopeTo(call.target()), call.after(), call.body(), call.body().length);
      expected.add(call);
    }
    while (!lane.isEmpty()) {
      BitWriter out = new BitWriter();
      int limitBits = random.nextInt(10_000);
      lane.write(out, limitBits, mainEnd);
      assertThat(out.bitLength()).isLessThanOrEqualTo(limitBits);
      Message message = new Message();
      message.tag = -1;
      for (BitReader in = readerOf(out); in.remaining() > 0; ) {
        UnreliableLane.read(in, mainEnd, 1000, message);
        Call call = expected.removeFirst();
        assertThat(message.target).isEqualTo(call.target());
        assertThat(message.after).isEqualTo(call.after() < mainEnd ? call.after() : Long.MAX_VALUE);
        assertThat(message.body.readBytes(message.length)).isEqualTo(call.body());
      }
      lane.shrink();
    }
    assertThat(expected).isEmpty();
    assertThat(drops).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, FOREVER})
  void aCallWaitsATenthOfASecondFromWhenItWasFirstPassedOver(long startNs) {
    add(1, 1);
    lane.expire(startNs);
    add(1, 1);
    lane.expire(startNs + 100 * MILLISECOND - 1);
    assertThat(drops).isEmpty();
    lane.expire(startNs + 100 * MILLISECOND);
    assertThat(drops).containsExactly(DropCause.CONGESTED);
    lane.expire(startNs - 3600 * SECOND);
    assertThat(lane.isEmpty()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"20000, 0, 16384", "1000, 1024, 257"})
  void aFloodIsBoundedAndEveryDropIsCounted(int count, int length, int kept) {
    add(count, length);
    assertThat(drops.size()).isEqualTo(count - kept);
    lane.expire(0);
    lane.expire(SECOND);
    assertThat(drops.size()).isEqualTo(count);
  }

  @Test
  void thePoolKeepsWhatIsStillUsedAndGivesBackAFlood() {
    for (int count : new int[] {10_000, 30, 30}) {
      add(count, 0);
      lane.write(new BitWriter(), Integer.MAX_VALUE, -1);
      lane.shrink();
      assertThat(lane).extracting("pool", COLLECTION).matches(pool -> pool.size() == count);
    }
  }

  @Test
  void aSectionCannotBeginWithARepeat() {
    Message message = new Message();
    message.tag = -1;
    BitReader in = readerOf(writerOf(new byte[] {1, 0}));
    assertThatThrownBy(() -> UnreliableLane.read(in, -1, 1000, message))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining("not a call");
  }

  private void add(int count, int length) {
    for (int i = 0; i < count; i++) {
      lane.add(envelopeTo(1), 0, new byte[length], length);
    }
  }

  private static Envelope envelopeTo(long target) {
    return new Envelope().set(0, Message.tagOf(CALL), target, CALL);
  }
}
