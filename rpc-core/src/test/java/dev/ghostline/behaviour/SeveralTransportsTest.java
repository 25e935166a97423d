package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.ForwardingTransport;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeveralTransportsTest {
  private final Schema schema = Schema.of();
  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private SimulatedGame game = new SimulatedGame(network, schema, builder -> {});

  private NetClient joinAt(SocketAddress address, Transport transport) {
    return game.awaitJoin(game.add(NetClient.builder(schema).connect(transport, address)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void playersWithEqualAddressesOnTwoTransportsAndClocksStayApart(boolean offloads) {
    if (offloads) {
      game.close();
      game = new SimulatedGame(network, schema, NetServer.Builder::offloadSending);
    }
    SimulatedNetwork other = new SimulatedNetwork(2, -123_456_789_000L);
    other.setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(30)));
    SimulatedTransport second = other.bind(7777);
    game.server()
        .alsoListen(
            new ForwardingTransport(second) {
              @Override
              public long nanoTime() {
                other.advanceNanos(network.nanoTime() - (other.nanoTime() + 123_456_789_000L));
                return super.nanoTime();
              }
            });
    NetClient first = game.join();
    SimulatedTransport twin = other.bind(game.transportOf(first).localAddress());
    NetClient further = joinAt(second.localAddress(), twin);
    game.run(Duration.ofSeconds(12));

    assertThat(game.clients()).containsExactly(first, further);
    assertThat(game.playerOf(further).remoteAddress()).isEqualTo(twin.localAddress());
    assertThat(game.playerOf(further).connectionStats().path()).isEqualTo(NetPath.DIRECT);
    assertThat(game.playerOf(further).connectionStats().roundTrip())
        .isBetween(Duration.ofMillis(55), Duration.ofMillis(65));

    game.server().close();
    other.advance(Duration.ofMillis(50));
    further.tick();
    assertThat(further.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.SERVER_SHUTDOWN);
    other.bind(7777).close();
  }

  @Test
  void aStallKeepsThePlayersOfEveryTransportThroughAWrapper() {
    SimulatedTransport second = network.bind(7778);
    game.server().alsoListen(second);
    game.join();
    joinAt(second.localAddress(), network.open());
    AtomicInteger beats = new AtomicInteger();
    AtomicInteger sends = new AtomicInteger();
    Transport wrapper =
        game.server()
            .wrapTransport(
                first ->
                    new ForwardingTransport(first) {
                      @Override
                      public void start(Runnable heartbeat) {
                        super.start(
                            () -> {
                              beats.incrementAndGet();
                              heartbeat.run();
                            });
                      }

                      @Override
                      public void send(byte[] data, int length, SocketAddress recipient) {
                        sends.incrementAndGet();
                        super.send(data, length, recipient);
                      }
                    });
    assertThat(game.server().<Transport>wrapTransport(first -> first)).isSameAs(wrapper);
    game.setStalled(game.server(), true);
    game.run(Duration.ofSeconds(20));

    assertThat(game.clients()).hasSize(2);
    assertThat(beats.get()).isBetween(199, 201);
    assertThat(sends.get()).isGreaterThan(50);
  }

  @Test
  void theServerOutlivesAFurtherTransport() {
    AtomicBoolean broken = new AtomicBoolean();
    SimulatedTransport second = network.bind(7778);
    game.server()
        .alsoListen(
            new ForwardingTransport(second) {
              @Override
              public void poll(Receiver receiver) {
                if (broken.get()) {
                  close();
                  throw new UncheckedIOException("deaf", new IOException());
                }
                super.poll(receiver);
              }
            });
    NetClient stays = game.join();
    joinAt(second.localAddress(), network.open());
    broken.set(true);

    assertThat(game.takeErrors(() -> game.run(Duration.ofSeconds(12)))).hasSize(1);
    assertThat(game.clients()).containsExactly(stays);
    assertThat(game.server().players()).hasSize(1);
  }

  @Test
  void aClosedServerClosesWhatItIsGivenButNoServerTakesAnothersTransport() {
    NetClient client = game.join();
    assertThatIllegalStateException()
        .isThrownBy(() -> game.server().alsoListen(game.transportOf(client)));
    game.run(Duration.ofSeconds(12));
    assertThat(client.isConnected()).isTrue();

    game.close();
    assertThatIllegalStateException().isThrownBy(() -> game.server().alsoListen(network.bind(1)));
    network.bind(1).close();
  }

  @Test
  void aForwardingTransportPassesOnEveryMethod() throws NoSuchMethodException {
    for (Method method : Transport.class.getDeclaredMethods()) {
      assertThat(
              ForwardingTransport.class
                  .getMethod(method.getName(), method.getParameterTypes())
                  .getDeclaringClass())
          .isEqualTo(ForwardingTransport.class);
    }
  }
}
