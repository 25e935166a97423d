package dev.ghostline.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.TickPhase;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The figures behind the page. */
class ViewTest {
  @RegisterExtension final Orchard orchard = new Orchard();

  private View view() {
    return View.of(orchard.inspector, orchard.inspector.timeline(), View.EACH_PLAYER);
  }

  @Test
  void aRateCoversAboutTenSecondsAlsoWhenTicksAreLong() {
    for (int i = 0; i < 20; i++) {
      orchard.game.network().advance(Duration.ofMillis(1500));
      orchard.game.step();
    }

    assertThat(view().costs())
        .filteredOn(costs -> costs.period() == Costs.Period.RATE)
        .hasSize(3)
        .allSatisfy(costs -> assertThat(costs.to() - costs.from()).isBetween(9.0, 11.0));
  }

  @Test
  void anEarlierMomentIsAsItWasAndOneThatIsGoneSaysWhichItIsInstead() {
    orchard.game.run(Duration.ofSeconds(20));
    orchard.annsCart().steer((byte) 1, (byte) 2);
    orchard.settle();
    View then = view();
    orchard.annsCart().steer((byte) 1, (byte) 2);
    orchard.game.run(Duration.ofSeconds(3));
    Timeline later = orchard.inspector.timeline();

    assertThat(View.of(orchard.inspector, later.asOf(then.moment()), View.EACH_PLAYER))
        .usingRecursiveComparison()
        .ignoringFields("ageSeconds")
        .isEqualTo(then);
    assertThat(later.asOf(0).newest()).isSameAs(later.newest());
  }

  @Test
  void thePlayersBytesAddUpToTheServers() {
    for (int i = 0; i < 12 * 60; i++) {
      orchard.cart.load += 1L << 40;
      orchard.game.step();
    }
    View view = view();

    assertThat(view.connections().stream().mapToDouble(each -> each.rates().bytesSent()).sum())
        .isPositive()
        .isCloseTo(view.costs().get(0).tables().wireBytesSent(), withinPercentage(0.1));
  }

  @Test
  void aPlayersBytesGoOnThroughAnAbsenceAndRejoins() {
    Account account = new Account(1, "Ann", 0);
    account.countWire(sent(100), 0);
    account.countWire(ConnectionStats.NONE, 0);
    account.countWire(sent(30), 1);
    account.countWire(sent(500), 2);

    assertThat(account.copy().wireBytesSent()).isEqualTo(630);
  }

  private static ConnectionStats sent(long bytes) {
    return new ConnectionStats(Duration.ZERO, Duration.ZERO, Duration.ZERO, 0, 0, 0, bytes, 0);
  }

  @Test
  void aRareCallIsTimedAmongAFloodOfAnother() {
    for (int i = 0; i < 20; i++) {
      orchard.annsCart().steer((byte) 1, (byte) 2);
    }
    orchard.annsCart().dig((byte) 20);
    Snapshot snapshot = orchard.settle();

    assertThat(snapshot.traffic().methods().get("Cart.dig").handlerTime())
        .isBetween(Duration.ofMillis(20), snapshot.ticks().phases().get(TickPhase.RECEIVE));
  }

  @Test
  void aDropKeepsItsTargetsFateThroughAnyNumberOfLaterOnes() {
    orchard.annsCart().steer((byte) 1, (byte) 2);
    orchard.cart.destroy();
    orchard.settle();
    Stream.generate(() -> orchard.server.world().spawn(Orchard.Cart.class))
        .limit(5000)
        .forEach(Orchard.Cart::destroy);

    assertThat(orchard.settle().drops())
        .extracting(Snapshot.Drop::actor)
        .containsExactly(orchard.cart.toString());
    assertThat(view().drops().get(0).fate().what()).isEqualTo("was destroyed");
    assertThat(orchard.inspector.recorder.departureOf(orchard.cart.netId())).isNotNull();
  }
}
