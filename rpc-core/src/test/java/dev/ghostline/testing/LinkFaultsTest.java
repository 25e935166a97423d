package dev.ghostline.testing;

import static dev.ghostline.testing.Arrival.MILLIS;
import static dev.ghostline.testing.Arrival.numbers;
import static dev.ghostline.testing.Arrival.poll;
import static dev.ghostline.testing.Arrival.send;
import static dev.ghostline.testing.Arrival.times;
import static dev.ghostline.testing.LinkFaults.NONE;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ghostline.net.Transport;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkFaultsTest {
  @Test
  void lossAndDuplicationHitTheirShare() {
    assertThat(burst(1, NONE.withLoss(0.25))).hasSizeBetween(2850, 3150);
    assertThat(burst(1, NONE.withLoss(1))).isEmpty();
    assertThat(burst(1, NONE.withDuplication(0.25))).hasSizeBetween(4850, 5150);
  }

  @Test
  void reorderingHoldsItsShareBack() {
    assertThat(burst(1, NONE.withReordering(0.25)))
        .hasSize(4000)
        .filteredOn(arrival -> arrival.nanos() > 0)
        .hasSizeBetween(850, 1150)
        .allMatch(arrival -> arrival.nanos() >= MILLIS && arrival.nanos() <= 30 * MILLIS);
  }

  @Test
  void jitterSpreadsAroundTheDelayAndNeverBelowZero() {
    List<Arrival> arrivals = burst(1, NONE.withDelay(ofMillis(50)).withJitter(ofMillis(10)));
    assertThat(arrivals.get(0).nanos()).isBetween(40 * MILLIS, 41 * MILLIS);
    assertThat(arrivals.get(3999).nanos()).isBetween(59 * MILLIS, 60 * MILLIS);
    assertThat(burst(1, NONE.withJitter(ofMillis(10)))).allMatch(arrival -> arrival.nanos() >= 0);
  }

  @Test
  void theSeedDecidesEverything() {
    LinkFaults all =
        NONE.withLoss(0.1).withDuplication(0.1).withReordering(0.1).withJitter(ofMillis(5));
    assertThat(burst(1, all)).isEqualTo(burst(1, all)).isNotEqualTo(burst(2, all));
  }

  @Test
  void eachPairHasABottleneckThatCountsHeadersAndDropsItsTail() {
    SimulatedNetwork network = new SimulatedNetwork(1);
    SimulatedTransport server = network.bind(7777);
    SimulatedTransport busy = network.open();
    SimulatedTransport quiet = network.open();
    network.setFaults(NONE.withBandwidth(80_000).withQueue(ofMillis(25)));
    for (int i = 0; i < 10; i++) {
      send(server, busy, i, 72);
    }
    send(server, quiet, 0, 72);
    send(busy, server, 0, 72);
    network.advance(ofMillis(500));

    assertThat(times(busy)).containsExactly(10 * MILLIS, 20 * MILLIS, 30 * MILLIS);
    assertThat(times(quiet)).containsExactly(10 * MILLIS);
    assertThat(times(server)).containsExactly(10 * MILLIS);
    assertThat(server.takeMaxQueueDelay()).isEqualTo(ofMillis(20));
    assertThat(server.takeMaxQueueDelay()).isZero();
    assertThat(server.datagramsSent()).isEqualTo(11);
    assertThat(server.bytesSent()).isEqualTo(11 * 72);
  }

  @Test
  void oversizedDatagramsAreDroppedWhole() {
    SimulatedNetwork network = new SimulatedNetwork(1);
    SimulatedTransport from = network.open();
    SimulatedTransport to = network.open();
    send(from, to, 1, Transport.MAX_DATAGRAM);
    send(from, to, 2, Transport.MAX_DATAGRAM + 1);
    network.inject(from.localAddress(), to.localAddress(), new byte[Transport.MAX_DATAGRAM + 1]);
    network.setFaults(NONE.withMaxDatagram(500));
    send(from, to, 3, 500);
    send(from, to, 4, 501);
    assertThat(numbers(to)).containsExactly(1, 3);
  }

  @Test
  void nonsenseIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> NONE.withLoss(5))
        .withMessageContaining("loss");
    assertThatIllegalArgumentException().isThrownBy(() -> NONE.withDuplication(Double.NaN));
    assertThatIllegalArgumentException().isThrownBy(() -> NONE.withReordering(-0.1));
    assertThatIllegalArgumentException().isThrownBy(() -> NONE.withDelay(ofMillis(-1)));
    assertThatIllegalArgumentException().isThrownBy(() -> NONE.withBandwidth(0));
    assertThatIllegalArgumentException().isThrownBy(() -> NONE.withMaxDatagram(0));
  }

  private static List<Arrival> burst(long seed, LinkFaults faults) {
    SimulatedNetwork network = new SimulatedNetwork(seed);
    SimulatedTransport from = network.open();
    SimulatedTransport to = network.open();
    network.setFaults(faults);
    for (int i = 0; i < 4000; i++) {
      send(from, to, i);
    }
    network.advance(ofMillis(500));
    return poll(to);
  }
}
