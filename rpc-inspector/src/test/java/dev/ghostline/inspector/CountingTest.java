package dev.ghostline.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.TickPhase;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CountingTest {
  @RegisterExtension final Orchard orchard = new Orchard();

  @Test
  void callsAreCountedByMethodClassAndConnection() {
    for (int i = 0; i < 3; i++) {
      orchard.annsCart().steer((byte) 1, (byte) 2);
    }
    orchard.game.copyOf(orchard.tractor, orchard.bob).steer((byte) 1, (byte) 2);
    orchard.tractor.honk();
    Snapshot snapshot = orchard.settle();

    Breakdown traffic = snapshot.traffic();
    assertThat(traffic.methods()).containsOnlyKeys("Cart.steer", "Cart.honk");
    assertThat(traffic.methods().get("Cart.steer").callsReceived()).isEqualTo(4);
    assertThat(traffic.methods().get("Cart.steer").callBytesReceived()).isEqualTo(8);
    assertThat(traffic.methods().get("Cart.honk").callsSent()).isEqualTo(2);
    assertThat(traffic.classes().get("Cart").callsReceived()).isEqualTo(3);
    assertThat(traffic.classes().get("Tractor").callsReceived()).isEqualTo(1);
    assertThat(snapshot.connections())
        .extracting(each -> each.name() + " " + each.traffic().callsReceived())
        .containsExactly(
            "Ann (#" + orchard.annPlayer.netId() + ") 3",
            "Bob (#" + orchard.bobPlayer.netId() + ") 1");
    assertThat(
            orchard
                .inspector
                .trafficOf(orchard.annPlayer)
                .methods()
                .get("Cart.steer")
                .callsReceived())
        .isEqualTo(3);
  }

  @Test
  void theSampledStateAccountsForWhatIsOnTheWire() {
    List<Orchard.Cart> carts =
        Stream.generate(() -> orchard.server.world().spawn(Orchard.Cart.class)).limit(100).toList();
    Snapshot before = orchard.inspector.snapshot();
    Random random = new Random(1);
    for (int tick = 0; tick < 600; tick++) {
      for (Orchard.Cart cart : carts) {
        cart.load = random.nextLong();
        cart.mood = (byte) (tick / 10);
      }
      orchard.game.step();
    }
    Snapshot after = orchard.settle();

    // What is not state is each datagram's header, acknowledgement and tag.
    long datagrams = after.stats().datagramsSent() - before.stats().datagramsSent();
    long wire = after.stats().bytesSent() - before.stats().bytesSent();
    assertThat(after.traffic().classes().get("Cart").stateBytesSent())
        .isBetween(wire - 45 * datagrams, wire - 16 * datagrams);
    Map<String, Traffic> properties = after.traffic().properties();
    assertThat(properties).containsOnlyKeys("Cart.load", "Cart.mood", "Cart (framing)");
    // A random long takes nine or ten groups of seven bits, each in a byte.
    assertThat(properties.get("Cart.load").stateBytesSent())
        .isCloseTo(2 * 100 * 600 * 19 / 2, withinPercentage(3));
  }

  @Test
  void dropsOfAKindShareOneRow() {
    for (int i = 0; i < 5; i++) {
      orchard.annsCart().steer((byte) 1, (byte) 2);
    }
    orchard.cart.setOwner(orchard.bobPlayer);
    Snapshot snapshot = orchard.settle();

    assertThat(snapshot.drops())
        .singleElement()
        .usingRecursiveComparison()
        .ignoringFields("time")
        .isEqualTo(
            new Snapshot.Drop(
                0,
                "Cart.steer",
                orchard.cart.toString(),
                "Ann (#" + orchard.annPlayer.netId() + ")",
                DropCause.NOT_OWNER,
                5));
    assertThat(snapshot.traffic().methods().get("Cart.steer").dropped(DropCause.NOT_OWNER))
        .isEqualTo(5);
    assertThat(snapshot.connections().get(0).traffic().dropped(DropCause.NOT_OWNER)).isEqualTo(5);
  }

  @Test
  void aClientSeesTheDropsThatNeverReachTheServerAndItsOwnKick() {
    try (Inspector atAnn = Inspector.attach(orchard.ann)) {
      orchard.game.copyOf(orchard.tractor, orchard.ann).steer((byte) 1, (byte) 2);
      assertThat(orchard.settle().drops()).isEmpty();
      assertThat(atAnn.snapshot().connections())
          .singleElement()
          .extracting(Snapshot.Connection::address)
          .asString()
          .endsWith(":7777");
      orchard.annPlayer.kick("bye");
      orchard.settle();

      assertThat(atAnn.snapshot().drops())
          .extracting(Snapshot.Drop::cause)
          .containsExactly(DropCause.NOT_OWNER);
      assertThat(atAnn.snapshot().disconnects())
          .extracting(each -> each.reason().toString())
          .containsExactly("KICKED: bye");
    }
  }

  @Test
  void theTrafficOfAPlayerWhoLeftStaysInTheTotals() {
    orchard.annsCart().steer((byte) 1, (byte) 2);
    orchard.settle();
    orchard.ann.close();
    Snapshot snapshot = orchard.settle();

    assertThat(snapshot.connections()).hasSize(1);
    assertThat(snapshot.disconnects()).isEmpty();
    assertThat(snapshot.traffic().methods().get("Cart.steer").callsReceived()).isEqualTo(1);
    assertThatThrownBy(() -> orchard.inspector.trafficOf(orchard.annPlayer))
        .hasMessageContaining("is not a player");
  }

  @Test
  void aRefusedLoginAndAFailedValidationAreListedWithTheirCauses() {
    orchard.connect("");
    orchard.settle();
    orchard.annsCart().dig((byte) -1);

    assertThat(orchard.settle().disconnects())
        .extracting(each -> each.player() + "/" + each.reason())
        .containsExactly(
            "Ann (#"
                + orchard.annPlayer.netId()
                + ")/VALIDATION_FAILED: Cart.dig_Validate refused a call",
            "/REFUSED: no name");
  }

  @Test
  void floodsAreBoundedAndCannotPushOutAKick() {
    Incidents incidents = new Incidents();
    DisconnectReason reason = new DisconnectReason(DisconnectReason.Kind.KICKED, "");
    Line line = new Lines().ofCall(null, "?");
    incidents.onDisconnect(new Snapshot.Disconnect(0, "Ann", "", reason));
    for (int i = 1; i <= 1000; i++) {
      incidents.onDisconnect(new Snapshot.Disconnect(i, "", "", reason));
      incidents.onDrop(i, new Account(0, "" + i, 0), line, DropCause.NO_ACTOR, 0);
    }

    assertThat(incidents.copy().disconnects())
        .hasSize(101)
        .last()
        .extracting(Snapshot.Disconnect::player)
        .isEqualTo("Ann");
    assertThat(incidents.copy().drops())
        .hasSize(100)
        .first()
        .extracting(Snapshot.Drop::player)
        .isEqualTo("1000");
  }

  @Test
  void aFloodOfDropsPushesOutOnlyTheQuietestRowsOfItsOwnCause() {
    Incidents incidents = new Incidents();
    Line line = new Lines().ofCall(null, "?");
    Account steady = new Account(0, "steady", 0);
    incidents.onDrop(0, new Account(0, "once", 0), line, DropCause.NOT_OWNER, 0);
    for (int i = 1; i <= 100; i++) {
      incidents.onDrop(i, steady, line, DropCause.OUT_OF_ORDER, 0);
      incidents.onDrop(i, new Account(0, "" + i, 0), line, DropCause.OUT_OF_ORDER, 0);
    }

    assertThat(incidents.copy().drops())
        .extracting(Snapshot.Drop::player)
        .contains("once", "steady", "2")
        .doesNotContain("1");
  }

  @Test
  void aSlowHandlerIsChargedToItsPhase() {
    orchard.annsCart().dig((byte) 20);
    Snapshot.Ticks ticks = orchard.settle().ticks();

    assertThat(ticks.count()).isBetween(60L, 61L);
    assertThat(ticks.phases())
        .hasSize(5)
        .allSatisfy((phase, time) -> assertThat(time).isPositive());
    assertThat(ticks.phases().get(TickPhase.RECEIVE)).isGreaterThanOrEqualTo(Duration.ofMillis(20));
    assertThat(ticks.slowest()).isGreaterThanOrEqualTo(Duration.ofMillis(20));
  }

  @Test
  void theChartsFollowTheLineAndKeepFiveMinutes() {
    orchard.game.setTickRate(10);
    orchard.game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(40)));
    orchard.game.run(Duration.ofSeconds(320));

    List<Timeline.Point> points = orchard.inspector.timeline().points();
    assertThat(points).hasSize(300);
    assertThat(points.get(299).meanRtt()).isCloseTo(80, within(5.0));
    assertThat(points.get(299).bytesSent()).isPositive();
  }

  @Test
  void theGameMayNameItsPlayersAndMayFailAtIt() {
    try (Inspector named =
        Inspector.attach(
            orchard.server,
            player ->
                player == orchard.annPlayer
                    ? "A".repeat(999)
                    : player.admittedWith(String.class))) {
      assertThat(named.snapshot().connections())
          .extracting(Snapshot.Connection::name)
          .containsExactly(
              "A".repeat(200) + "… (#" + orchard.annPlayer.netId() + ")",
              orchard.bobPlayer.toString());
    }
  }

  @Test
  void closingStopsTheCounting() {
    Snapshot before = orchard.inspector.snapshot();
    orchard.inspector.close();

    assertThat(orchard.settle()).isSameAs(before);
    assertThatThrownBy(() -> orchard.inspector.serve(0)).hasMessageContaining("closed");
  }
}
