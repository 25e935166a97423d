package dev.ghostline.internal.link.recovery;

import static dev.ghostline.internal.link.Fixtures.readerOf;
import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.SentPacket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an {@link AckTracker} writes, as a {@link SentLog} reads it. */
class AckTrackerTest implements SentLog.Listener {
  private final AckTracker tracker = new AckTracker();
  private final SentLog log = new SentLog(this, new RoundTrip());
  private final Map<Long, Boolean> fates = new HashMap<>();
  private final SentPacket carrier = new SentPacket();
  private long sampleNs;

  @Override
  public void onFate(SentPacket packet, boolean arrived) {
    assertThat(fates.put(packet.number, arrived)).as("an earlier fate").isNull();
  }

  @Override
  public void onRoundTrip(long sentAtNs, long peerDelayNs, long sampleNs) {
    this.sampleNs = sampleNs;
  }

  @ParameterizedTest
  @ValueSource(longs = {0, (1L << 31) - 500, (1L << 32) - 500, (1L << 53) - 4000})
  void everyFateIsTrueThoughSevenOfEightAcknowledgementsAreLost(long first) {
    Random random = new Random(first);
    Map<Long, Boolean> truth = new HashMap<>();
    long next = first;
    for (int round = 1; round <= 400; round++) {
      List<Long> arriving = new ArrayList<>();
      for (int i = 0; i < 10; i++, next++) {
        send(next, 0);
        truth.put(next, i == 0 || random.nextInt(4) > 0);
        if (truth.get(next)) {
          arriving.add(next);
        }
      }
      Collections.shuffle(arriving, random);
      arriving.forEach(number -> tracker.accept(number, 0, true));
      BitReader ack = write(0);
      if (round % 8 == 0) {
        log.readAck(ack, carrier.number, next, 0);
        assertThat(ack.remaining()).isZero();
        tracker.onArrived(carrier);
      }
    }
    log.detectLosses(FOREVER);
    assertThat(fates.equals(truth)).isTrue();
    assertThat(log.bytesInFlight()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 500, 1023, 1024, 5000})
  void anAcknowledgementStaysSmallAndNamesOnlyWhatArrived(int stride) {
    for (long number = 0; number <= 5000; number++) {
      send(number, 0);
      if (number % stride == 0) {
        tracker.accept(number, 0, true);
      }
    }
    BitReader ack = write(FOREVER);
    assertThat(ack.remaining()).isLessThan(8 * 70);
    log.readAck(ack, carrier.number, 5001, FOREVER);
    assertThat(fates.keySet())
        .contains(5000L / stride * stride)
        .allMatch(number -> number % stride == 0);
  }

  @ParameterizedTest
  @CsvSource({"0, 100", "32, 68", "64, 36", "68, 32", "-3600000, 100"})
  void theTimeThatTheNewestPacketWasHeldIsNoPartOfTheRoundTrip(long heldMs, long expectedMs) {
    send(0, 0);
    send(1, 0);
    tracker.accept(1, 7 * SECOND, true);
    tracker.accept(0, 7 * SECOND + MILLISECOND, true);
    log.readAck(write(7 * SECOND + heldMs * MILLISECOND), 1, 2, 100 * MILLISECOND);
    assertThat(sampleNs).isEqualTo(expectedMs * MILLISECOND);
  }

  @Test
  void acknowledgementsAreSpacedUnlessManyPacketsWait() {
    tracker.accept(0, 0, false);
    assertThat(tracker.isDue(FOREVER)).isFalse();
    tracker.accept(1, 0, true);
    assertThat(tracker.isDue(0)).isTrue();
    write(0);
    for (int number = 2; number < 34; number++) {
      assertThat(tracker.isDue(4 * MILLISECOND - 1)).isFalse();
      tracker.accept(number, 0, true);
      assertThat(tracker.isDue(4 * MILLISECOND)).isTrue();
    }
    assertThat(tracker.isDue(0)).isTrue();
    for (int repeat = 0; repeat < 8; repeat++) {
      assertThat(tracker.hasNews()).isTrue();
      write(0);
    }
    assertThat(tracker.hasNews()).isFalse();
  }

  private void send(long number, long nowNs) {
    SentPacket packet = log.take();
    packet.number = number;
    packet.sentAt = nowNs;
    packet.bytes = 100;
    log.add(packet, true);
  }

  private BitReader write(long nowNs) {
    BitWriter out = new BitWriter();
    carrier.number++;
    carrier.sentAt = nowNs;
    tracker.write(out, carrier);
    return readerOf(out);
  }
}
