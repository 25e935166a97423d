package dev.ghostline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.testing.SimulatedRouter.Kind;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatedRouterTest {
  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private final SimulatedTransport server = network.bind(1);

  /** The sender as the recipient sees it, or null if nothing arrives. */
  private static InetSocketAddress send(
      SimulatedTransport from, SocketAddress address, SimulatedTransport to) {
    from.send(new byte[1], 1, address);
    List<SocketAddress> senders = new ArrayList<>();
    to.poll((data, length, sender, arrival) -> senders.add(sender));
    return senders.isEmpty() ? null : (InetSocketAddress) senders.get(0);
  }

  private InetSocketAddress mappedOf(SimulatedTransport inner) {
    return send(inner, server.localAddress(), server);
  }

  @ParameterizedTest
  @CsvSource({
    "FULL_CONE, true, true, true",
    "ADDRESS_RESTRICTED, false, true, true",
    "PORT_RESTRICTED, false, false, true",
    "SYMMETRIC, false, false, false"
  })
  void eachKindMapsAndFilters(Kind kind, boolean otherHost, boolean otherPort, boolean onePort) {
    SimulatedRouter router = network.addRouter(kind);
    SimulatedTransport inner = router.bind(0);
    SimulatedTransport neighbour = network.bind(2);
    InetSocketAddress mapped = mappedOf(inner);

    assertThat(mapped.getAddress()).isEqualTo(router.outerAddress());
    assertThat(send(server, mapped, inner)).isEqualTo(server.localAddress());
    assertThat(send(server, inner.localAddress(), inner)).isNull();
    assertThat(send(network.open(), mapped, inner) != null).isEqualTo(otherHost);
    assertThat(send(neighbour, mapped, inner) != null).isEqualTo(otherPort);
    assertThat(mapped.equals(send(inner, neighbour.localAddress(), neighbour))).isEqualTo(onePort);
  }

  @Test
  void routersInARowTranslateTwiceAndNeighboursNotAtAll() {
    SimulatedRouter carrier = network.addRouter(Kind.PORT_RESTRICTED);
    SimulatedRouter home = carrier.addRouter(Kind.FULL_CONE);
    SimulatedTransport inner = home.bind(0);
    SimulatedTransport neighbour = home.bind(0);
    InetSocketAddress mapped = mappedOf(inner);

    assertThat(mapped.getAddress()).isEqualTo(carrier.outerAddress());
    assertThat(send(server, mapped, inner)).isNotNull();
    assertThat(send(neighbour, inner.localAddress(), inner)).isEqualTo(neighbour.localAddress());
    assertThat(send(neighbour, mapped, inner)).isNull();
  }

  @Test
  void aMappingEndsByIdlenessForgettingOrRebindingButAForwardedPortStays() {
    SimulatedRouter router = network.addRouter(Kind.FULL_CONE);
    SimulatedTransport inner = router.bind(0);
    SimulatedTransport forwarded = router.bind(7777);
    router.forwardPortOf(forwarded);
    for (Runnable end :
        List.<Runnable>of(
            () -> network.advance(Duration.ofSeconds(2)), router::forget, router::rebind)) {
      InetSocketAddress mapped = mappedOf(inner);
      network.advance(Duration.ofSeconds(29));
      assertThat(send(server, mapped, inner)).isNotNull();
      end.run();
      assertThat(send(server, mapped, inner)).isNull();
      assertThat(mappedOf(inner)).isNotEqualTo(mapped);
      assertThat(send(server, new InetSocketAddress(router.outerAddress(), 7777), forwarded))
          .isNotNull();
    }
  }

  @Test
  void theFaultsOfAPairHoldThroughARouter() {
    SimulatedTransport inner = network.addRouter(Kind.SYMMETRIC).bind(0);
    InetSocketAddress mapped = mappedOf(inner);
    network.setFaults(server, inner, LinkFaults.NONE.withLoss(1));
    assertThat(send(server, mapped, inner)).isNull();
  }
}
