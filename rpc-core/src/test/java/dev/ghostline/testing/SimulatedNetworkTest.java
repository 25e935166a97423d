package dev.ghostline.testing;

import static dev.ghostline.testing.Arrival.MILLIS;
import static dev.ghostline.testing.Arrival.numbers;
import static dev.ghostline.testing.Arrival.poll;
import static dev.ghostline.testing.Arrival.send;
import static dev.ghostline.testing.Arrival.times;
import static dev.ghostline.testing.LinkFaults.NONE;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatedNetworkTest {
  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private final SimulatedTransport server = network.bind(7777);
  private final SimulatedTransport client = network.open();

  @Test
  void withoutDelayADatagramIsThereAtTheNextPoll() {
    send(client, server, 1);
    assertThat(poll(server)).containsExactly(new Arrival(1, 4, client.localAddress(), 0));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -5 * MILLIS, Long.MAX_VALUE - 5 * MILLIS})
  void delayedDatagramsKeepTheirOrderAndExactTimeWhereverTheClockStarts(long start) {
    SimulatedNetwork shifted = new SimulatedNetwork(1, start);
    SimulatedTransport self = shifted.open();
    shifted.setFaults(NONE.withDelay(ofMillis(10)));
    for (int i = 0; i < 5; i++) {
      send(self, self, i);
    }
    shifted.advance(ofMillis(9));
    assertThat(poll(self)).isEmpty();
    self.idle(7 * MILLIS);
    assertThat(poll(self))
        .allMatch(arrival -> arrival.nanos() == start + 10 * MILLIS)
        .map(Arrival::number)
        .containsExactly(0, 1, 2, 3, 4);
    assertThat(shifted.nanoTime()).isEqualTo(start + 16 * MILLIS).isEqualTo(self.nanoTime());
  }

  @Test
  void addressesAreFreshAndExclusive() {
    assertThat(server.localAddress()).isEqualTo(new InetSocketAddress("10.0.0.1", 7777));
    InetSocketAddress other = network.open().localAddress();
    assertThat(other.getAddress()).isNotEqualTo(client.localAddress().getAddress());
    assertThat(other.getPort()).isNotEqualTo(client.localAddress().getPort());
    assertThatThrownBy(() -> network.bind(7777))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("10.0.0.1:7777");
    assertThatThrownBy(() -> client.resolve(InetSocketAddress.createUnresolved("lobby", 1)))
        .hasMessageContaining("lobby");
  }

  @Test
  void aPathsOwnFaultsHoldInOneDirectionUntilCleared() {
    network.setFaults(client, server, NONE.withLoss(1));
    send(client, server, 1);
    send(server, client, 2);
    network.clearFaults();
    send(client, server, 3);
    assertThat(numbers(server)).containsExactly(3);
    assertThat(numbers(client)).containsExactly(2);
  }

  @Test
  void heartbeatsRunEveryHundredMillisecondsUnlessPausedOrClosed() {
    client.start(() -> send(client, server, 0));
    assertThatThrownBy(() -> client.start(() -> {})).isInstanceOf(IllegalStateException.class);
    network.advance(ofMillis(250));
    client.setPaused(true);
    network.advance(ofMillis(200));
    client.setPaused(false);
    network.advance(ofMillis(100));
    client.close();
    network.advance(ofMillis(300));
    assertThat(times(server)).containsExactly(100 * MILLIS, 200 * MILLIS, 500 * MILLIS);
  }

  @Test
  void anInboxIsBounded() {
    for (int i = 0; i < SimulatedTransport.INBOX_CAPACITY + 10; i++) {
      send(client, server, i);
    }
    assertThat(numbers(server)).hasSize(SimulatedTransport.INBOX_CAPACITY).startsWith(0);
  }

  @Test
  void aReceiverMaySendAndClose() {
    send(server, server, 1);
    server.poll((data, length, sender, nanos) -> server.send(data, length, sender));
    send(server, server, 2);
    List<Integer> seen = new ArrayList<>();
    server.poll(
        (data, length, sender, nanos) -> {
          seen.add((int) data[3]);
          server.close();
        });
    assertThat(seen).containsExactly(1);
  }

  @Test
  void aTapSeesAndDropsAndInjectionPassesIt() {
    List<byte[]> seen = new ArrayList<>();
    network.setTap(
        (from, to, datagram) -> {
          seen.add(datagram);
          return datagram[3] != 1;
        });
    send(client, server, 1);
    send(client, server, 2);
    network.inject(client.localAddress(), server.localAddress(), seen.get(0));
    assertThat(numbers(server)).containsExactly(2, 1);
    assertThat(seen).hasSize(2);
  }

  @Test
  void afterRebindingTheOldAddressIsDeaf() {
    network.setFaults(NONE.withDelay(ofMillis(10)));
    send(server, client, 1);
    InetSocketAddress mobile = new InetSocketAddress("2001:db8::7", 4000);
    client.rebind(mobile);
    send(server, client, 2);
    send(client, server, 3);
    network.advance(ofMillis(10));
    assertThat(numbers(client)).containsExactly(2);
    assertThat(poll(server)).map(Arrival::sender).containsExactly(mobile);
  }

  @Test
  void aCrashFreesTheAddressAndItsHeirGetsWhatWasUnderWay() {
    network.setFaults(NONE.withDelay(ofMillis(10)));
    send(server, client, 1);
    client.crash();
    send(client, server, 2);
    SimulatedTransport heir = network.bind(client.localAddress());
    client.close();
    network.advance(ofMillis(10));
    assertThat(numbers(heir)).containsExactly(1);
    assertThat(numbers(server)).isEmpty();
  }

  @Test
  void aClockChangesRateWithoutJumpingAndStampsArrivals() {
    network.advance(ofMillis(100));
    client.setClockRate(2);
    assertThat(client.nanoTime()).isEqualTo(100 * MILLIS);
    network.setFaults(NONE.withDelay(ofMillis(10)));
    send(server, client, 1);
    client.idle(60 * MILLIS);
    assertThat(times(client)).containsExactly(120 * MILLIS);
    assertThat(client.nanoTime()).isEqualTo(160 * MILLIS);
    assertThat(server.nanoTime()).isEqualTo(130 * MILLIS);
  }
}
