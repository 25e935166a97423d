package dev.ghostline.internal.link.congestion;

import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.recovery.RoundTrip;
import dev.ghostline.internal.util.Nanos;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CongestionControlTest {
  private static final long TICK_NS = 10 * MILLISECOND;
  private static final int PACKET_BYTES = 1000;

  private record Flight(SentPacket packet, long answeredAtNs) {}

  private final RoundTrip roundTrip = new RoundTrip();
  private final ArrayDeque<Flight> inFlight = new ArrayDeque<>();
  private CongestionControl control = new CongestionControl(roundTrip, 1L << 40, 0);
  private long nowNs;
  private long lineFreeAtNs;
  private long longestQueueNs;

  @ParameterizedTest
  @CsvSource({"0, 0, 1000000", "0, 100, 32000", "1000000000, 100, 500000", "0, 1000, 100000"})
  void fillsALineAndKeepsItsQueueShort(long startSeconds, long roundTripMs, long bytesPerSecond) {
    nowNs = startSeconds * SECOND;
    control = new CongestionControl(roundTrip, 1L << 40, nowNs);
    run(40, roundTripMs, bytesPerSecond);
    assertThat(run(20, roundTripMs, bytesPerSecond)).isGreaterThan(0.8 * (double) bytesPerSecond);
    assertThat(longestQueueNs).isLessThan(150 * MILLISECOND);
  }

  @Test
  void followsALineThatNarrowsAndWidens() {
    run(10, 100, 500_000);
    run(5, 100, 50_000);
    assertThat(run(5, 100, 50_000)).isGreaterThan(40_000);
    assertThat(longestQueueNs).isLessThan(150 * MILLISECOND);
    run(5, 100, 500_000);
    assertThat(run(5, 100, 500_000)).isGreaterThan(400_000);
  }

  @ParameterizedTest
  @ValueSource(longs = {160, 400})
  void aLongerRouteHasItsFullRateWithinFiveSeconds(long roundTripMs) {
    run(10, 100, 500_000);
    run(5, roundTripMs, 500_000);
    assertThat(run(2, roundTripMs, 500_000)).isGreaterThan(400_000);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1024, 1e6, 0x1p40})
  void noClockAndNoPeerTakesTheRateOutOfBounds(double ceiling) {
    Random random = new Random(1);
    control = new CongestionControl(roundTrip, ceiling, 0);
    long[] stepsNs = {0, 0, 1, TICK_NS, TICK_NS, SECOND, 3600 * SECOND, -SECOND};
    for (int step = 0; step < 5000; step++) {
      SentPacket packet = send();
      nowNs += stepsNs[random.nextInt(stepsNs.length)];
      long sampleNs = random.nextLong(600 * SECOND) >> (step / 100 % 45);
      control.onFate(packet, random.nextInt(1 + step / 500 % 4) == 0, nowNs);
      roundTrip.onSample(sampleNs, nowNs);
      control.onRoundTrip(packet.sentAt, sampleNs, nowNs);
      control.onTick(nowNs);
      assertThat(control.bytesPerSecond()).isBetween(Math.min(6000, ceiling), ceiling);
      assertThat(control.window(0)).isPositive().isFinite();
    }
  }

  @Test
  void packetsOfAnEarlierPathAreIgnored() {
    List<SentPacket> earlier = IntStream.range(0, 500).mapToObj(i -> send()).toList();
    control = new CongestionControl(roundTrip, 1e6, 1);
    double rate = control.bytesPerSecond();
    earlier.forEach(packet -> control.onFate(packet, true, 2));
    assertThat(control.bytesPerSecond()).isEqualTo(rate);
  }

  /** Sends all that it may through a line with an endless queue. Returns the bytes a second. */
  private double run(int seconds, long roundTripMs, long bytesPerSecond) {
    double deliveredBytes = 0;
    double allowanceBytes = 0;
    longestQueueNs = 0;
    for (long endNs = nowNs + seconds * SECOND; nowNs < endNs; nowNs += TICK_NS) {
      while (!inFlight.isEmpty() && inFlight.getFirst().answeredAtNs() <= nowNs) {
        answer(inFlight.removeFirst());
        deliveredBytes += PACKET_BYTES;
      }
      control.onTick(nowNs);
      allowanceBytes =
          Math.min(0, allowanceBytes) + control.bytesPerSecond() * Nanos.toSeconds(TICK_NS);
      while (allowanceBytes > 0 && inFlight.size() * PACKET_BYTES < control.window(TICK_NS)) {
        allowanceBytes -= PACKET_BYTES;
        longestQueueNs = Math.max(longestQueueNs, lineFreeAtNs - nowNs);
        lineFreeAtNs = Math.max(nowNs, lineFreeAtNs) + PACKET_BYTES * SECOND / bytesPerSecond;
        inFlight.add(new Flight(send(), lineFreeAtNs + roundTripMs * MILLISECOND));
      }
    }
    return deliveredBytes / seconds;
  }

  private void answer(Flight flight) {
    long sampleNs = flight.answeredAtNs() - flight.packet().sentAt;
    control.onFate(flight.packet(), true, flight.answeredAtNs());
    roundTrip.onSample(sampleNs, flight.answeredAtNs());
    control.onRoundTrip(flight.packet().sentAt, sampleNs, flight.answeredAtNs());
  }

  private SentPacket send() {
    SentPacket packet = new SentPacket();
    packet.sentAt = nowNs;
    packet.bytes = PACKET_BYTES;
    control.onSent(packet);
    return packet;
  }
}
