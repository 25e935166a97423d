package dev.ghostline.internal.link.recovery;

import static dev.ghostline.internal.link.Fixtures.readerOf;
import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Wire;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SentLogTest implements SentLog.Listener {
  private final RoundTrip roundTrip = new RoundTrip();
  private final SentLog log = new SentLog(this, roundTrip);
  private final List<Long> lost = new ArrayList<>();
  private final List<Long> samplesNs = new ArrayList<>();
  private long peerDelayNs;
  private long nextNumber;

  @Override
  public void onFate(SentPacket packet, boolean arrived) {
    if (!arrived) {
      lost.add(packet.number);
    }
  }

  @Override
  public void onRoundTrip(long sentAtNs, long peerDelayNs, long sampleNs) {
    this.peerDelayNs = peerDelayNs;
    samplesNs.add(sampleNs);
  }

  @ParameterizedTest
  @ValueSource(longs = {3126, 3_600_000_000L, (1L << 53) - 1})
  void aPeerCannotHaveHeldAPacketForLongerThanItWasAway(long claimedUnits) {
    send(0);
    acknowledge(0, claimedUnits, 100 * MILLISECOND);
    assertThat(samplesNs).containsExactly(0L);
    assertThat(peerDelayNs).isEqualTo(100 * MILLISECOND);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "-3600, 0", "4, 4", "600, 5"})
  void aSampleLiesBetweenZeroAndFiveSecondsAndIsTakenOnce(long elapsedSeconds, long seconds) {
    send(FOREVER);
    acknowledge(0, 0, FOREVER + elapsedSeconds * SECOND);
    acknowledge(0, 0, FOREVER + elapsedSeconds * SECOND);
    assertThat(samplesNs).containsExactly(seconds * SECOND);
    assertThat(peerDelayNs).isZero();
  }

  @Test
  void impossibleAcknowledgementsAreMalformed() {
    send(0);
    assertThatThrownBy(() -> acknowledge(1, 0, 0))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining("never sent");
    assertThatThrownBy(() -> acknowledge(0, 1L << 53, 0))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining("out of range");
    assertThat(log.bytesInFlight()).isEqualTo(100);
  }

  @Test
  void anOvertakenPacketIsLostSoonerThanAnUnansweredOne() {
    send(0);
    send(0);
    send(0);
    acknowledge(1, 0, 100 * MILLISECOND);
    log.detectLosses(-FOREVER);
    log.detectLosses(roundTrip.reorderTimeout() - 1);
    assertThat(lost).isEmpty();
    log.detectLosses(roundTrip.timeout() - 1);
    assertThat(lost).containsExactly(0L);
    log.detectLosses(roundTrip.timeout());
    assertThat(lost).containsExactly(0L, 2L);
  }

  @Test
  void theTimeoutDoublesUpToASecondUntilAnAnswerComes() {
    long nowNs = 0;
    for (int count = 0; count < 100; count++) {
      send(nowNs);
      nowNs += count < 2 ? roundTrip.timeout() << count : SECOND;
      log.detectLosses(nowNs - 1);
      assertThat(lost).hasSize(count);
      log.detectLosses(nowNs);
      assertThat(lost).hasSize(count + 1);
    }
    send(nowNs);
    acknowledge(100, 0, nowNs);
    send(nowNs);
    log.detectLosses(nowNs + roundTrip.timeout());
    assertThat(lost).hasSize(101);
  }

  @Test
  void aPacketThatArrivedAfterItsTimeoutTeachesTheTimeout() {
    send(0);
    log.detectLosses(SECOND);
    acknowledge(0, 1400 * MILLISECOND / Wire.ACK_DELAY_UNIT_NS, 1500 * MILLISECOND);
    assertThat(lost).containsExactly(0L);
    assertThat(samplesNs).containsExactly(100 * MILLISECOND);
    assertThat(roundTrip.timeout()).isGreaterThan(1500 * MILLISECOND);
    assertThat(log.bytesInFlight()).isZero();
  }

  private void send(long nowNs) {
    SentPacket packet = log.take();
    packet.number = nextNumber++;
    packet.sentAt = nowNs;
    packet.bytes = 100;
    log.add(packet, true);
  }

  private void acknowledge(long number, long delayUnits, long arrivalNs) {
    BitWriter out = new BitWriter();
    out.writeBit(true);
    out.writeVar(number);
    out.writeBit(true);
    out.writeVar(delayUnits);
    out.writeSmall(0);
    out.writeBit(false);
    log.readAck(readerOf(out), 0, nextNumber, arrivalNs);
  }
}
