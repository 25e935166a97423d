package dev.ghostline.internal.link.packet;

import static dev.ghostline.internal.link.Fixtures.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.ManualTransport;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest {
  private static final long WRAP = 1L << 24;

  private final byte[] up = randomBytes(new Random(1), 32);
  private final byte[] down = randomBytes(new Random(2), 32);
  private final Session sender = Session.encrypted(-2, ManualTransport.PEER, up, down);
  private final Session receiver = Session.encrypted(-2, ManualTransport.PEER, down, up);

  @ParameterizedTest
  @ValueSource(longs = {WRAP, 1L << 31, 1L << 32})
  void packetsOpenOnceAndInAnyOrderAcrossAWrap(long wrap) throws Exception {
    for (long number = 0; number < wrap - 20; number += WRAP / 2 - 100) {
      assertThat(open(sealAs(number))).isTrue();
    }
    List<Long> numbers = new ArrayList<>(LongStream.range(wrap - 20, wrap + 20).boxed().toList());
    Collections.shuffle(numbers, new Random(wrap));
    long highest = 0;
    for (long number : numbers) {
      byte[] datagram = sealAs(number);
      highest = Math.max(highest, number);
      assertThat(Wire.connectionId(datagram)).isEqualTo(-2);
      assertThat(open(datagram)).isTrue();
      assertThat(receiver.lastOpened()).isEqualTo(number);
      assertThat(receiver.lastOpenedIsNewest()).isEqualTo(number == highest);
      assertThat(open(datagram)).isFalse();
    }
  }

  @Test
  void anOldPacketIsRefusedEvenWhenItsLowBitsAreDueAgain() throws Exception {
    byte[] old = sealAs(5);
    assertThat(open(sealAs(5 + NumberWindow.SIZE))).isTrue();
    assertThat(open(old)).isFalse();
    assertThat(open(sealAs(6))).isTrue();
    assertThat(open(sealAs(WRAP / 2))).isTrue();
    assertThat(open(sealAs(WRAP))).isTrue();
    assertThat(open(old)).isFalse();
  }

  @Test
  void aDamagedPacketIsRefusedAndMovesNothing() throws Exception {
    byte[] datagram = sealAs(0);
    for (int bit = 0; bit < 8 * datagram.length; bit++) {
      byte[] damaged = datagram.clone();
      damaged[bit / 8] ^= (byte) (1 << (bit % 8));
      assertThat(open(damaged)).isFalse();
    }
    assertThat(open(datagram)).isTrue();
  }

  @Test
  void heartbeatsTakeTheirNumbersFromTheSameCounter() throws Exception {
    ManualTransport transport = new ManualTransport();
    assertThat(open(sealAs(7))).isTrue();
    sender.sendStalled(transport);
    assertThat(open(transport.datagrams.get(0))).isTrue();
    assertThat(receiver.lastOpened()).isEqualTo(8);
    assertThat(sender.numbersUsed()).isEqualTo(9);
  }

  /** Sets the counter, since sealing four billion packets would take an hour. */
  private byte[] sealAs(long number) throws ReflectiveOperationException {
    Field counter = Session.class.getDeclaredField("nextNumber");
    counter.setAccessible(true);
    ((AtomicLong) counter.get(sender)).set(number);
    BitWriter packet = Session.begin(new BitWriter(), Wire.TRAFFIC);
    byte[] datagram = new byte[packet.byteLength() + sender.tagBytes()];
    assertThat(sender.takeNumber()).isEqualTo(number);
    sender.seal(number, packet, datagram);
    return datagram;
  }

  private boolean open(byte[] datagram) {
    return receiver.open(datagram, datagram.length, new byte[100]) >= 0;
  }
}
