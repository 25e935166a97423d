package dev.ghostline.internal.client;

import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.internal.link.packet.IncomingPacket;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerClockTest {
  private static final long HELD_NS = 8 * MILLISECOND;

  private final ServerClock clock = new ServerClock();
  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({
    // local seconds, server seconds, drift, one way ms, jitter ms, tolerance ms
    "0, 0, 0, 0, 0, 0.01",
    "0, 9000000000, 0, 50, 0, 0.1",
    "1000000000, 0, 0, 50, 0, 0.1",
    "0, 5, 0, 1000, 0, 0.1",
    "0, 5, 0, 60000, 0, 0.1",
    "0, 5, 0.001, 50, 0, 0.5",
    "0, 5, -0.01, 50, 0, 1",
    "0, 5, 0.0001, 50, 40, 3"
  })
  void followsTheServer(
      long localSeconds,
      long serverSeconds,
      double drift,
      long oneWayMs,
      long jitterMs,
      double toleranceMs) {
    long originNs = localSeconds * SECOND;
    LongUnaryOperator serverMicrosAt =
        localNs ->
            serverSeconds * 1_000_000
                + Math.round((double) (localNs - originNs) * (1 + drift) / 1000);
    // A minute is longer than the history, which must wrap.
    for (long elapsedNs = 0; elapsedNs < 60 * SECOND; elapsedNs += 50 * MILLISECOND) {
      long sentNs = originNs + elapsedNs;
      long answeredNs = sentNs + delayNs(oneWayMs, jitterMs) + HELD_NS;
      long arrivalNs = answeredNs + delayNs(oneWayMs, jitterMs);
      receive(arrivalNs, serverMicrosAt.applyAsLong(answeredNs), sentNs, HELD_NS);
      // Jitter reorders the arrivals, but a game's ticks never go back.
      long tickNs = sentNs + 2 * (oneWayMs + jitterMs) * MILLISECOND + HELD_NS;
      long errorMicros = clock.microsAt(tickNs) - serverMicrosAt.applyAsLong(tickNs);
      if (elapsedNs > 10 * SECOND || drift == 0) {
        assertThat((double) errorMicros / 1000).isCloseTo(0, within(toleranceMs));
      }
    }
  }

  @Test
  void withoutAnEchoItIsAsLateAsTheNewsIs() {
    assertThat(clock.microsAt(SECOND)).isZero();
    receive(SECOND, 7_000_000, -1, 0);
    assertThat(clock.microsAt(3 * SECOND)).isEqualTo(9_000_000);
  }

  @Test
  void aLocalClockThatStandsHoldsTheTime() {
    for (int i = 0; i < 1000; i++) {
      receive(SECOND, 7_000_000, SECOND, 0);
      assertThat(clock.microsAt(SECOND)).isEqualTo(7_000_000);
    }
  }

  @Test
  void noStampsMakeItHangOrOverflow() {
    long nowNs = 0;
    for (int i = 0; i < 1000; i++) {
      nowNs += random.nextLong(-SECOND, 3600 * SECOND) >> random.nextInt(40);
      long serverMicros = random.nextLong(1L << 53) >> random.nextInt(53);
      receive(
          nowNs,
          serverMicros,
          nowNs - random.nextLong(600 * SECOND),
          random.nextLong(FOREVER) >> random.nextInt(62));
      assertThat(clock.microsAt(nowNs)).isLessThan(1L << 54);
    }
  }

  private long delayNs(long oneWayMs, long jitterMs) {
    return oneWayMs * MILLISECOND + random.nextLong(jitterMs * MILLISECOND + 1);
  }

  private void receive(long arrivalNs, long serverMicros, long echoSentAtNs, long echoDelayNs) {
    IncomingPacket packet = new IncomingPacket();
    packet.arrival = arrivalNs;
    packet.serverMicros = serverMicros;
    packet.echoSentAt = echoSentAtNs;
    packet.echoDelay = echoDelayNs;
    clock.onPacket(packet);
  }
}
