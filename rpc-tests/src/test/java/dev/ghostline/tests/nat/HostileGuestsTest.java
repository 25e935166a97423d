package dev.ghostline.tests.nat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.net.NetPath;
import dev.ghostline.sessions.internal.nat.Candidates;
import dev.ghostline.sessions.internal.nat.GuestTransport;
import dev.ghostline.sessions.internal.nat.Offer;
import dev.ghostline.sessions.internal.stun.Stun;
import dev.ghostline.sessions.internal.stun.StunMessage;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.tests.nat.HomeGame.Player;
import dev.ghostline.tests.nat.HomeGame.Relay;
import dev.ghostline.tests.nat.Site.Line;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What one who has the code, or one who gave it out, can do to the others. */
class HostileGuestsTest {
  private static final InetAddress STRANGER = new InetSocketAddress("192.0.2.66", 1).getAddress();

  private HomeGame game;
  private int named;
  private int counted;

  private void host(Line line, Relay relay) {
    game = new HomeGame(1, line, relay);
    game.network.setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(20)));
    game.run(1);
  }

  private Candidates eightNewHosts() {
    return new Candidates(
        IntStream.generate(() -> named++)
            .limit(8)
            .mapToObj(i -> new InetSocketAddress("240.0." + (i >> 8) + "." + (i & 0xFF), 9))
            .toList(),
        null);
  }

  private void countTo(Predicate<InetSocketAddress> recipient) {
    game.network.setTap(
        (from, to, datagram) -> {
          counted += recipient.test((InetSocketAddress) to) ? 1 : 0;
          return true;
        });
  }

  /** Through the relay a guest tells its candidates as often as it likes. */
  @Test
  void aGuestThatNamesEverNewHostsGetsFewProbesAndKeepsNobodyOut() {
    host(Line.PORT_RESTRICTED, Relay.NONE);
    countTo(to -> to.getHostString().startsWith("240."));
    for (int round = 1; round <= 600; round++) {
      game.host.onOffer(new Offer("stranger " + round % 5, round, eightNewHosts()), STRANGER);
      game.step();
    }

    assertThat(counted).isBetween(300, 300 + 20 * 5);
    game.join(Line.PORT_RESTRICTED);
  }

  @Test
  void aHostThatNamesEverNewHostsGetsFewProbesFromItsGuest() {
    host(Line.SYMMETRIC, Relay.FALLBACK);
    Player guest = game.join(Line.SYMMETRIC);
    countTo(to -> to.getHostString().startsWith("240."));
    // Or its true candidates would replace these.
    game.hostIsStalled = true;
    for (int i = 0; i < 600; i++) {
      guest.transport.onHostCandidates(
          new Candidates(eightNewHosts().direct(), game.listed.relayed()));
      game.step();
    }

    assertThat(counted).isBetween(300, 300 + 20 * 5);
    game.hostIsStalled = false;
    game.settle();
  }

  @Test
  void allocationsThatAreOnlyNamedTakeNoneOfTheHostsChannels() {
    host(Line.SYMMETRIC, Relay.ONLY);
    game.network.setTap(
        (from, to, datagram) -> {
          StunMessage message = StunMessage.parse(datagram, datagram.length);
          counted += message != null && message.is(Stun.CHANNEL_BIND, Stun.REQUEST) ? 1 : 0;
          return true;
        });
    for (int round = 1; round <= 100; round++) {
      InetSocketAddress nobody = new InetSocketAddress(game.listed.relayed().getAddress(), round);
      game.host.onOffer(new Offer("stranger", round, new Candidates(List.of(), nobody)), STRANGER);
      game.step();
    }

    assertThat(counted).isZero();
    game.join(Line.SYMMETRIC);
    assertThat(counted).isPositive();
  }

  @Test
  void guestsThatNeverFinishTheHandshakeMakeWay() {
    host(Line.PORT_RESTRICTED, Relay.NONE);
    Site site = Site.on(game.network, Line.PORT_RESTRICTED);
    InetAddress source = site.routers().get(0).outerAddress();
    List<GuestTransport> idlers = new ArrayList<>();
    for (int i = 0; i < 64; i++) {
      Site own = Site.on(game.network, Line.PUBLIC);
      idlers.add(
          new GuestTransport(
              own.socket(),
              game.setupOf(own, "idler"),
              "idler " + i,
              game.listed,
              offer -> game.host.onOffer(offer, source)));
    }
    game.runUntil(
        "their paths",
        30,
        () -> {
          idlers.forEach(each -> each.poll((data, length, sender, arrival) -> {}));
          return idlers.stream().allMatch(each -> each.path() == NetPath.DIRECT);
        });
    byte[] handshakeReply = {2, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    idlers.forEach(
        each -> game.host.send(handshakeReply, handshakeReply.length, each.localAddress()));

    game.join(site);
  }

  /** Or a guest, who knows the key, could try addresses until one answers with it. */
  @Test
  void withTheRelayAloneAHostAnswersNobodyAtItsOwnAddress() {
    host(Line.PUBLIC, Relay.ONLY);
    InetSocketAddress seeker = new InetSocketAddress(STRANGER, 5000);
    countTo(seeker::equals);
    try (NetClient client =
        NetClient.builder(Rally.SCHEMA)
            .pin(game.server.serverIdentity())
            .connect(game.network.bind(seeker), game.hostSite.socket().localAddress())) {
      for (int i = 0; i < 60; i++) {
        client.tick();
        game.step();
      }
    }

    assertThat(counted).isZero();
    game.join(Line.PUBLIC);
  }
}
