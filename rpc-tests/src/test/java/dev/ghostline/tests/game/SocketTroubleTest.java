package dev.ghostline.tests.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.net.Registration;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.FaultyTransport;
import dev.ghostline.testing.LinkFaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What servers and clients do when their real sockets fail, and what they leave behind. */
class SocketTroubleTest {
  @NetClass
  abstract static class Beacon extends Actor {
    int flashes;

    @NetMulticast(reliable = true)
    abstract void multicastFlash();

    void multicastFlash_Implementation() {
      flashes++;
    }
  }

  private final Schema schema = Schema.of(Beacon.class);

  private static List<Thread> networkThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("ghostline"))
        .toList();
  }

  private static int flashes(Rig.Seat seat) {
    return seat.actors(Beacon.class).stream().mapToInt(beacon -> beacon.flashes).sum();
  }

  private static InetSocketAddress addressOf(NetServer server) {
    return (InetSocketAddress) server.localAddress();
  }

  @Test
  void aHundredGamesOnOnePortLeaveNoThreadBehind() {
    List<Thread> before = networkThreads();
    int port = 0;

    for (int game = 0; game < 100; game++) {
      try (NetServer server = NetServer.builder(schema).listen(Rig.loopback(port));
          NetClient client =
              NetClient.builder(schema).connect(Rig.loopback(0), server.localAddress())) {
        port = addressOf(server).getPort();
        // Each game is closed at another point of its handshake or its play.
        for (int tick = 0; tick < game % 10; tick++) {
          client.tick();
          server.tick();
          LockSupport.parkNanos(500_000);
        }
      }
    }

    assertThat(networkThreads()).isSubsetOf(before);
    try (Rig rig = Rig.onUdp(schema)) {
      assertThat(rig.join().client().isConnected()).isTrue();
    }
  }

  @Test
  void aPortInUseIsNamedAndLeavesNothingOpen() {
    try (NetServer first = NetServer.builder(schema).listen(Rig.loopback(0))) {
      List<Thread> before = networkThreads();
      int port = addressOf(first).getPort();

      assertThatThrownBy(() -> NetServer.builder(schema).listen(Rig.loopback(port)))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining(Integer.toString(port));
      assertThat(networkThreads()).isSubsetOf(before);
    }
  }

  @Test
  void aHostThatDoesNotResolveIsNamedAndLeavesNothingOpen() {
    List<Thread> before = networkThreads();
    // A broken IPv6 literal fails in the JDK, so that no name server is asked.
    InetSocketAddress nowhere = InetSocketAddress.createUnresolved("[no-such-host]", 7777);

    assertThatThrownBy(() -> NetClient.builder(schema).connect(Rig.loopback(0), nowhere))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("no-such-host");
    assertThat(networkThreads()).isSubsetOf(before);
  }

  @Test
  @Timeout(30)
  void aConnectThatNobodyAnswersTimesOutAndLeavesNothingOpen() throws IOException {
    List<Thread> before = networkThreads();
    Limits impatient = Limits.builder().timeout(Duration.ofSeconds(1)).build();

    try (DatagramSocket deaf = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        NetClient client =
            NetClient.builder(schema)
                .limits(impatient)
                .connect(Rig.loopback(0), deaf.getLocalSocketAddress())) {
      client.run(60);

      assertThat(client.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.TIMEOUT);
      assertThat(networkThreads()).isSubsetOf(before);
    }
  }

  @Test
  void aVanishedSocketAndFailingSendsHoldUpNobodyElse() {
    try (Rig rig = Rig.onUdp(schema)) {
      Transport doomed = Rig.loopback(0);
      FaultyTransport flaky = FaultyTransport.wrap(Rig.loopback(0), LinkFaults.NONE, 1);
      rig.join(doomed);
      Rig.Seat mute = rig.join(flaky);
      Rig.Seat steady = rig.join();
      World world = rig.server.world();
      Beacon beacon = world.spawn(Beacon.class);
      Registration flashing = beacon.every(0.02, beacon::multicastFlash);

      doomed.close();
      flaky.setFaults(LinkFaults.NONE.withLoss(1));
      double healAt = world.serverTime() + 2;
      Rig.Seat late = rig.join();
      rig.runUntil(() -> world.serverTime() >= healAt && flashes(late) > 0);
      flashing.remove();
      rig.runUntil(() -> flashes(steady) == beacon.flashes);
      flaky.setFaults(LinkFaults.NONE);
      rig.runUntil(() -> flashes(mute) == beacon.flashes);

      assertThat(List.of(steady, mute, late))
          .allMatch(seat -> seat.client().isConnected() && seat.player().isConnected());
    }
  }
}
