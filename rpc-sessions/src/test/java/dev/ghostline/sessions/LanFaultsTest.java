package dev.ghostline.sessions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.ghostline.net.ServerKey;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Imitates systems that are slow to list their networks, or refuse to send on them. */
@Timeout(30)
class LanFaultsTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final InetSocketAddress REFUSED = new InetSocketAddress("192.0.2.255", 17770);
  private static final InetSocketAddress EMPTY = new InetSocketAddress("198.51.100.255", 17770);
  private static final Duration SHORT = Duration.ofMillis(30);
  private static final Duration LONG = Duration.ofSeconds(20);

  private final TreeMap<String, Session> sessions = new TreeMap<>(Map.of("a", session("a")));
  private final CompletableFuture<Predicate<InetAddress>> networks = new CompletableFuture<>();
  private final Neighbours neighbours = Neighbours.watch(networks::get);
  private LanResponder host;

  /** Sends on loopback alone, and only pretends to for the empty network. */
  private static class ConfinedSocket extends DatagramSocket {
    ConfinedSocket() throws IOException {
      super(0, LOOPBACK);
    }

    @Override
    public void send(DatagramPacket packet) throws IOException {
      if (packet.getAddress().isLoopbackAddress()) {
        super.send(packet);
      } else if (!packet.getSocketAddress().equals(EMPTY)) {
        throw new NoRouteToHostException("No route to host");
      }
    }
  }

  private static Session session(String id) {
    return new Session(
        id,
        SessionSettings.of("duel", 2),
        7,
        ServerKey.generate().identity(),
        new InetSocketAddress(7777),
        0,
        false,
        null);
  }

  private InetSocketAddress host(Predicate<InetAddress> mayAsk) {
    host = new LanResponder(List.of(new InetSocketAddress(LOOPBACK, 0)), sessions, mayAsk);
    return host.address();
  }

  private static Set<String> search(Duration window, InetSocketAddress... targets)
      throws IOException {
    try (DatagramSocket socket = new ConfinedSocket()) {
      return new LanSearch(socket, 7)
          .run(List.of(targets), window, found -> !found.isEmpty())
          .keySet();
    }
  }

  @AfterEach
  void close() {
    networks.complete(address -> false);
    if (host != null) {
      host.close();
    }
  }

  @Test
  void aHostAnswersWhileItsNetworksAreStillBeingListed() throws IOException {
    assertThat(search(LONG, host(neighbours))).containsExactly("a");
    assertThat(neighbours.test(new InetSocketAddress("192.168.1.2", 0).getAddress())).isTrue();
  }

  @Test
  void aPublicAddressIsANeighbourOnceItsNetworkIsListedAndNeverWaitsForThat() {
    assertThat(neighbours.test(EMPTY.getAddress())).isFalse();
    networks.complete(EMPTY.getAddress()::equals);
    while (!neighbours.test(EMPTY.getAddress())) {
      assertThat(Thread.currentThread().isInterrupted()).isFalse();
      LockSupport.parkNanos(1_000_000);
    }
    assertThat(neighbours.test(REFUSED.getAddress())).isFalse();
  }

  @Test
  void aHostOutlivesAnErrorInOneAnswer() throws IOException {
    AtomicBoolean hasThrown = new AtomicBoolean();
    InetSocketAddress address =
        host(
            sender -> {
              if (!hasThrown.getAndSet(true)) {
                throw new StackOverflowError();
              }
              return true;
            });
    assertThat(search(LONG, address, address)).containsExactly("a");
  }

  @Test
  void whenEveryBroadcastIsRefusedAnEmptyListIsAnError() {
    sessions.clear();
    InetSocketAddress local = host(neighbours);
    assertThatIOException()
        .isThrownBy(() -> search(SHORT, local, REFUSED))
        .withMessageContainingAll("to 192.0.2.255:17770", "No route to host", "permission");
  }

  @Test
  void aRefusedBroadcastHidesNoHostOnThisMachine() throws IOException {
    assertThat(search(LONG, host(neighbours), REFUSED)).containsExactly("a");
  }

  @Test
  void anEmptyListIsTrueIfAnyNetworkWasAskedOrThereIsNone() throws IOException {
    sessions.clear();
    InetSocketAddress local = host(neighbours);
    assertThat(search(SHORT, local, REFUSED, EMPTY)).isEmpty();
    assertThat(search(SHORT, local)).isEmpty();
  }
}
