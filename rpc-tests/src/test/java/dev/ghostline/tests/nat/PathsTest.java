package dev.ghostline.tests.nat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.net.Limits;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.internal.nat.Candidates;
import dev.ghostline.sessions.internal.nat.HostTransport;
import dev.ghostline.sessions.internal.nat.Offer;
import dev.ghostline.sessions.internal.nat.Setup;
import dev.ghostline.sessions.internal.stun.Stun;
import dev.ghostline.sessions.internal.stun.TurnAccount;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedTransport;
import dev.ghostline.tests.nat.HomeGame.Player;
import dev.ghostline.tests.nat.HomeGame.Relay;
import dev.ghostline.tests.nat.Site.Line;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest {
  private static final LinkFaults DEAD = LinkFaults.NONE.withLoss(1);

  private HomeGame game;

  private void host(Line line, Relay relay) {
    game = new HomeGame(1, line, relay);
    game.network.setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(20)));
    game.run(1);
  }

  private boolean isServer(SocketAddress address) {
    return address.equals(game.stun.localAddress())
        || address.equals(game.turn.socket.localAddress());
  }

  private long bytesSentByPlayers(Player guest) {
    return game.server.stats().bytesSent() + guest.client.stats().bytesSent();
  }

  /** What the two ends put on the wire for each other, less what their games made. */
  private long overheadOf(Player guest, double seconds, boolean viaRelay) {
    long[] onTheWire = {0};
    game.network.setTap(
        (from, to, datagram) -> {
          if (viaRelay
              ? to.equals(game.turn.socket.localAddress())
              : !isServer(from) && !isServer(to)) {
            onTheWire[0] += datagram.length;
          }
          return true;
        });
    long before = bytesSentByPlayers(guest);
    game.run(seconds);
    assertThat(bytesSentByPlayers(guest) - before).isGreaterThan(10_000);
    return onTheWire[0] - (bytesSentByPlayers(guest) - before);
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "FALLBACK"})
  void aDirectPathCostsNoExtraByte(Relay relay) {
    host(Line.PORT_RESTRICTED, relay);
    Player guest = game.join(Line.TWO_ROUTERS);
    game.run(3);

    assertThat(guest.isOn(NetPath.DIRECT)).isTrue();
    assertThat(overheadOf(guest, 120, false)).isZero();
    game.serving = false;
    assertThat(overheadOf(guest, 120, false)).isZero();
  }

  @Test
  void theRelayCostsFourBytesADatagramAndItsKeepalives() {
    host(Line.SYMMETRIC, Relay.ONLY);
    Player guest = game.join(Line.SYMMETRIC);
    game.run(3);
    long before = game.server.stats().datagramsSent() + guest.client.stats().datagramsSent();
    long overhead = overheadOf(guest, 100, true);
    long datagrams =
        game.server.stats().datagramsSent() + guest.client.stats().datagramsSent() - before;

    assertThat(overhead - 4 * datagrams).isBetween(0L, 100 * 60L);
  }

  @Test
  void aGameStartsOnTheRelayAndMovesToADirectPath() {
    host(Line.PORT_RESTRICTED, Relay.FALLBACK);
    Site site = Site.on(game.network, Line.PORT_RESTRICTED);
    game.network.setFaults(site.socket(), game.hostSite.socket(), DEAD);
    Player guest = game.join(site);
    assertThat(guest.isOn(NetPath.RELAYED)).isTrue();
    assertThat(((PeerAddress) guest.onServer().remoteAddress()).source())
        .isEqualTo(site.routers().get(0).outerAddress());

    game.lobbyIsUp = false;
    game.network.clearFaults();
    game.runUntil("the move", 5, () -> guest.isOn(NetPath.DIRECT));
    game.settle();
    assertThat(guest.onServer().rejoins()).isZero();
  }

  @Test
  void theRelayStandsByAgainAfterItsRestartWithNoLobbyService() {
    host(Line.PORT_RESTRICTED, Relay.FALLBACK);
    Player guest = game.join(Line.PORT_RESTRICTED);
    game.run(3);
    game.lobbyIsUp = false;
    game.turn.restart();
    game.run(12);
    game.hostSite.routers().get(0).rebind();
    game.settle();
    game.runUntil("a new hole", 10, () -> guest.isOn(NetPath.DIRECT));
  }

  @Test
  void aHostMovesToANewRelayOnceTheOldOneIsSilent() {
    host(Line.SYMMETRIC, Relay.ONLY);
    InetSocketAddress address = new InetSocketAddress("203.0.113.2", 3478);
    SimulatedTurn next = new SimulatedTurn(game.network.bind(address));
    game.host.configure(new Setup(List.of(), null, next.account("host"), true));
    Candidates before = game.listed;
    for (int i = 0; i < 30; i++) {
      game.run(1);
      next.tick();
    }
    assertThat(game.listed).isEqualTo(before);

    game.network.setTap((from, to, datagram) -> !to.equals(game.turn.socket.localAddress()));
    game.runUntil(
        "an allocation there",
        20,
        () -> {
          next.tick();
          InetSocketAddress relayed = game.listed.relayed();
          return relayed != null && relayed.getAddress().equals(address.getAddress());
        });
  }

  @Test
  void neighboursPlayOnTheirLanWithNoRelay() {
    host(Line.SYMMETRIC, Relay.NONE);
    Player guest = game.join(game.hostSite.neighbour());
    assertThat(guest.onServer().remoteAddress()).isEqualTo(guest.site.socket().localAddress());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCutPathIsLeftWithinThreeSecondsEvenIfOnlyOneWayIsCut(boolean towardHost) {
    host(Line.PORT_RESTRICTED, Relay.FALLBACK);
    Player guest = game.join(Line.PORT_RESTRICTED);
    game.run(20);
    SimulatedTransport[] ends = {game.hostSite.socket(), guest.site.socket()};
    game.network.setFaults(ends[towardHost ? 1 : 0], ends[towardHost ? 0 : 1], DEAD);

    assertThat(game.settle()).isLessThan(Duration.ofSeconds(3));
    game.runUntil("the server to follow", 0.5, () -> guest.isOn(NetPath.RELAYED));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStallKeepsThePathOrOutlastsItsCut(boolean ofHost) {
    host(Line.PORT_RESTRICTED, Relay.FALLBACK);
    Player guest = game.join(Line.PORT_RESTRICTED);
    game.run(3);
    for (NetPath after : List.of(NetPath.DIRECT, NetPath.RELAYED)) {
      game.hostIsStalled = ofHost;
      guest.stalled = !ofHost;
      game.run(5);
      if (after == NetPath.RELAYED) {
        game.network.setFaults(game.hostSite.socket(), guest.site.socket(), DEAD);
        game.network.setFaults(guest.site.socket(), game.hostSite.socket(), DEAD);
      }
      game.run(50);
      game.hostIsStalled = false;
      guest.stalled = false;
      game.settle();
      assertThat(guest.isOn(after)).isTrue();
    }
    assertThat(game.turn.allocationsMade).isEqualTo(2);
  }

  @Test
  void anEmptyHostThatStallsKeepsItsMappingAndItsAllocation() {
    host(Line.PORT_RESTRICTED, Relay.FALLBACK);
    Candidates before = game.listed;
    game.hostIsStalled = true;
    game.run(200);
    game.hostIsStalled = false;
    game.run(15);

    assertThat(game.listed).isEqualTo(before);
    assertThat(game.join(Line.SYMMETRIC).isOn(NetPath.RELAYED)).isTrue();
  }

  @Test
  void oneAllocationEachOutlastsAnHourOfStaleNoncesAndIsGivenBack() {
    host(Line.SYMMETRIC, Relay.FALLBACK);
    Player guest = game.join(Line.SYMMETRIC);
    game.lobbyIsUp = false;
    game.serving = false;
    game.ticksPerSecond = 5;
    game.run(3600);
    game.settle();
    assertThat(game.turn.allocationsMade).isEqualTo(2);

    game.server.close();
    game.network.advance(Duration.ofMillis(50));
    game.turn.tick();
    game.network.advance(Duration.ofMillis(50));
    guest.client.tick();
    assertThat(guest.client.disconnectReason().kind().name()).isEqualTo("SERVER_SHUTDOWN");
    game.network.advance(Duration.ofMillis(50));
    game.turn.tick();
    game.network.advance(Duration.ofSeconds(2));
    game.turn.tick();
    assertThat(game.turn.allocations()).isZero();
  }

  @Test
  void aHostThatCrashedGetsAnAllocationOnTheSamePortAgain() {
    host(Line.FORWARDED, Relay.FALLBACK);
    InetSocketAddress address = game.hostSite.socket().localAddress();
    Setup setup = game.setupOf(game.hostSite, "host");
    game.hostSite.socket().crash();
    HostTransport again = new HostTransport(game.network.bind(address));
    again.configure(setup);
    List<Candidates> heard = new ArrayList<>();
    again.setListener(heard::add);

    game.runUntil(
        "an allocation",
        3,
        () -> {
          again.poll((data, length, sender, arrival) -> {});
          return heard.get(heard.size() - 1).relayed() != null;
        });
    assertThat(game.turn.allocations()).isOne();
  }

  @Test
  void withTheRelayAloneNeitherEndSendsToOrHearsOfTheOther() {
    host(Line.PUBLIC, Relay.ONLY);
    Set<SocketAddress> recipients = new HashSet<>();
    List<byte[]> relayed = new ArrayList<>();
    game.network.setTap(
        (from, to, datagram) -> {
          if (!isServer(from)) {
            recipients.add(to);
            relayed.add(datagram);
          }
          return true;
        });
    Player guest = game.join(Line.PUBLIC);
    game.host.onOffer(
        new Offer("curious", 1, new Candidates(List.of(guest.site.socket().localAddress()), null)),
        guest.source());
    game.run(30);

    assertThat(recipients).containsExactly(game.turn.socket.localAddress());
    assertThat(game.listed.direct()).isEmpty();
    for (Site site : List.of(game.hostSite, guest.site)) {
      byte[] host = site.socket().localAddress().getAddress().getAddress();
      byte[] masked = {
        (byte) (host[0] ^ 0x21),
        (byte) (host[1] ^ 0x12),
        (byte) (host[2] ^ 0xA4),
        (byte) (host[3] ^ 0x42)
      };
      assertThat(relayed).noneMatch(each -> contains(each, host) || contains(each, masked));
    }
  }

  private static boolean contains(byte[] data, byte[] part) {
    for (int i = 0; i + part.length <= data.length; i++) {
      if (Arrays.equals(data, i, i + part.length, part, 0, part.length)) {
        return true;
      }
    }
    return false;
  }

  @Test
  void offersThatNameAThirdPartyAimOnlyAFewSmallProbesAtIt() {
    host(Line.PUBLIC, Relay.FALLBACK);
    InetSocketAddress victim = game.network.open().localAddress();
    List<byte[]> atVictim = new ArrayList<>();
    game.network.setTap(
        (from, to, datagram) -> {
          if (((InetSocketAddress) to).getAddress().equals(victim.getAddress())) {
            atVictim.add(datagram);
          }
          return true;
        });
    for (int i = 0; i < 600; i++) {
      List<InetSocketAddress> ports = new ArrayList<>();
      for (int port = 1; port <= 20; port++) {
        ports.add(new InetSocketAddress(victim.getAddress(), 20 * i + port));
      }
      game.host.onOffer(
          new Offer("stranger " + i, 1, new Candidates(ports, victim)),
          game.network.open().localAddress().getAddress());
      game.run(0.1);
    }

    assertThat(atVictim)
        .hasSizeBetween(30, 61)
        .allMatch(probe -> probe.length <= 64 && Stun.isStun(probe, probe.length));
    game.join(Line.SYMMETRIC);
  }

  @Test
  void noLoopbackLinkLocalOrMulticastCandidateIsProbed() {
    host(Line.PUBLIC, Relay.NONE);
    Set<SocketAddress> recipients = new HashSet<>();
    game.network.setTap(
        (from, to, datagram) -> isServer(from) || isServer(to) || recipients.add(to));
    InetSocketAddress ordinary = new InetSocketAddress("192.0.2.1", 9);
    List<InetSocketAddress> named = new ArrayList<>(List.of(ordinary));
    for (String host :
        List.of("127.0.0.1", "::1", "169.254.1.1", "fe80::1", "224.0.0.1", "0.0.0.0")) {
      named.add(new InetSocketAddress(host, 9));
    }
    game.host.onOffer(new Offer("secret", 1, new Candidates(named, null)), ordinary.getAddress());
    game.run(3);

    assertThat(recipients).containsExactly(ordinary);
  }

  @Test
  void aGuestKnowsWhyTheRelayDidNotHelp() {
    host(Line.SYMMETRIC, Relay.NONE);
    Player guest = game.add(Site.on(game.network, Line.SYMMETRIC));
    game.run(5);
    assertThat(guest.transport.path()).isEqualTo(NetPath.NONE);
    assertThat(guest.transport.relayTrouble()).isEqualTo("the lobby service has no relay");

    InetSocketAddress relay = game.turn.socket.localAddress();
    guest.transport.configure(new Setup(List.of(), null, new TurnAccount(relay, "a", "b"), false));
    game.run(2);
    assertThat(guest.transport.relayTrouble()).contains("203.0.113.1:3478 refuses the lobby");

    guest.transport.configure(new Setup(List.of(), null, game.turn.account("a"), false));
    game.run(2);
    assertThat(guest.transport.relayTrouble()).isEqualTo("the host has no place on the relay");
  }

  @Test
  void evenADirectPathLeavesRoomForTheRelaysHeader() {
    Limits large = Limits.builder().datagramBytes(Transport.MAX_DATAGRAM).build();
    game = new HomeGame(1, Line.PUBLIC, Relay.FALLBACK, large);
    game.run(1);
    Player guest = game.join(Line.PORT_RESTRICTED);
    assertThat(game.server.world().limitsOf(guest.onServer()).datagramBytes()).isEqualTo(1468);
  }
}
