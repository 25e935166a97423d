package dev.ghostline.internal.link.packet;

import static dev.ghostline.internal.link.Fixtures.readerOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.io.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a {@link CounterWriter} writes, as a {@link CounterReader} reads it. */
class CounterTest {
  private static final int BITS = 8;
  private static final int SPAN = 1 << BITS;
  private static final int REACH = 32;

  private record Packet(long number, long value, BitWriter bits) {
    boolean isShort() {
      return !readerOf(bits).readBit();
    }
  }

  private final CounterWriter writer = new CounterWriter(BITS);
  private final CounterReader reader = new CounterReader(BITS, REACH);
  private long nextNumber;

  @ParameterizedTest
  @CsvSource({"0, 0", "2147483000, 4294967000", "4294967000, 9007199000000000"})
  void noLossReorderingOutagePauseOrStepBackGivesAWrongValue(long firstNumber, long firstValue) {
    Random random = new Random(firstNumber);
    List<Packet> underWay = new ArrayList<>();
    List<Packet> unacknowledged = new ArrayList<>();
    nextNumber = firstNumber;
    long value = firstValue;
    long newest = -1;
    int shortAndOvertaken = 0;
    for (int step = 0; step < 200_000; step++) {
      value += random.nextInt(50) == 0 ? random.nextInt(3 * SPAN) : random.nextInt(8);
      value = Math.max(0, value - (random.nextInt(200) == 0 ? random.nextInt(2 * SPAN) : 0));
      nextNumber += random.nextInt(500) == 0 ? random.nextInt(3 * REACH) : 0;
      Packet sent = send(value);
      boolean outage = step % 1000 > 900;
      if (!outage && random.nextInt(5) > 0) {
        underWay.add(sent);
      }
      if (underWay.size() > 8) {
        Packet packet = underWay.remove(random.nextInt(underWay.size()));
        long read = read(packet);
        boolean outOfReach = packet.isShort() && newest - packet.number >= REACH;
        assertThat(read).isEqualTo(outOfReach ? CounterReader.UNKNOWN : packet.value);
        shortAndOvertaken += packet.isShort() && packet.number < newest ? 1 : 0;
        newest = Math.max(newest, packet.number);
        unacknowledged.add(packet);
      }
      if (unacknowledged.size() > 4) {
        acknowledge(unacknowledged.remove(random.nextInt(unacknowledged.size())));
      }
    }
    assertThat(shortAndOvertaken).isGreaterThan(20_000);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, SPAN - 1, (1L << 53) - SPAN - 1})
  void theShortFormEndsExactlyOneSpanAboveTheAcknowledgedValue(long first) {
    Packet opening = send(first);
    assertThat(opening.isShort()).isFalse();
    read(opening);
    acknowledge(opening);
    Packet last = send(first + SPAN - 1);
    assertThat(last.bits.bitLength()).isEqualTo(1 + BITS);
    assertThat(send(first + SPAN).isShort()).isFalse();
    assertThat(read(last)).isEqualTo(first + SPAN - 1);
  }

  @Test
  void aPacketThatIsOvertakenByAnyAmountOfTimeIsStillExact() {
    Packet opening = send(1000);
    read(opening);
    acknowledge(opening);
    Packet late = send(1001);
    read(send(1L << 50));
    assertThat(late.isShort()).isTrue();
    assertThat(read(late)).isEqualTo(1001);
  }

  private Packet send(long value) {
    BitWriter out = new BitWriter();
    writer.write(out, nextNumber, value);
    return new Packet(nextNumber++, value, out);
  }

  private long read(Packet packet) {
    return reader.read(readerOf(packet.bits), packet.number);
  }

  private void acknowledge(Packet packet) {
    writer.onArrived(packet.number, packet.value);
  }
}
