package dev.ghostline.testing;

import static dev.ghostline.testing.Arrival.MILLIS;
import static dev.ghostline.testing.Arrival.numbers;
import static dev.ghostline.testing.Arrival.poll;
import static dev.ghostline.testing.Arrival.send;
import static dev.ghostline.testing.Arrival.times;
import static dev.ghostline.testing.LinkFaults.NONE;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A perfect simulated network stands in for the real one. */
class FaultyTransportTest {
  private static final long START = -7 * MILLIS;

  private final SimulatedNetwork network = new SimulatedNetwork(1, START);
  private final SimulatedTransport peer = network.open();
  private final FaultyTransport faulty =
      FaultyTransport.wrap(network.open(), NONE.withDelay(ofMillis(20)), 1);

  @Test
  void bothDirectionsAreDelayedAndIdlingSendsOnTime() {
    send(faulty, peer, 1);
    send(peer, faulty, 2);
    faulty.flush();
    assertThat(poll(faulty)).isEmpty();
    assertThat(poll(peer)).isEmpty();
    faulty.idle(50 * MILLIS);
    assertThat(faulty.nanoTime()).isEqualTo(START + 50 * MILLIS);
    assertThat(times(peer)).containsExactly(START + 20 * MILLIS);
    assertThat(poll(faulty))
        .containsExactly(new Arrival(2, 4, peer.localAddress(), START + 20 * MILLIS));
  }

  @Test
  void pollsAndHeartbeatsReleaseWhatIsDue() {
    faulty.start(() -> send(faulty, peer, 2));
    send(faulty, peer, 1);
    network.advance(ofMillis(30));
    assertThat(poll(faulty)).isEmpty();
    assertThat(numbers(peer)).containsExactly(1);
    network.advance(ofMillis(170));
    assertThat(numbers(peer)).containsExactly(2);
  }

  @Test
  void whatAnotherThreadSendsDuringIdlingLeavesOnTime() {
    faulty.offload(() -> {});
    // The first heartbeat, after 100 ms, stands in for the sending thread.
    faulty.start(() -> send(faulty, peer, 1));
    faulty.idle(150 * MILLIS);
    assertThat(times(peer)).containsExactly(START + 120 * MILLIS);
  }

  @Test
  void closingSendsWhatIsHeldAndClosesTheRealTransport() {
    send(faulty, peer, 1);
    faulty.close();
    faulty.close();
    send(faulty, peer, 2);
    assertThat(numbers(peer)).containsExactly(1);
    network.bind((InetSocketAddress) faulty.localAddress()).close();
  }

  @Test
  void faultsCanChange() {
    faulty.setFaults(NONE.withLoss(1));
    send(faulty, peer, 1);
    send(peer, faulty, 1);
    assertThat(poll(faulty)).isEmpty();
    faulty.setFaults(NONE.withDuplication(1));
    send(faulty, peer, 2);
    send(peer, faulty, 2);
    assertThat(numbers(peer)).containsExactly(2, 2);
    assertThat(numbers(faulty)).containsExactly(2, 2);
  }

  @Test
  void sendsFromSeveralThreadsAllArrive() {
    IntStream.range(0, 4)
        .mapToObj(
            thread ->
                CompletableFuture.runAsync(
                    () ->
                        IntStream.range(0, 2000)
                            .forEach(i -> send(faulty, peer, thread * 2000 + i)),
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    faulty.idle(20 * MILLIS);
    assertThat(new HashSet<>(numbers(peer))).hasSize(8000);
  }
}
