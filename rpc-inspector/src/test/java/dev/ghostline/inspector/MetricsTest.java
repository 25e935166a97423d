package dev.ghostline.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Schema;
import dev.ghostline.testing.SimulatedGame;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest {
  @RegisterExtension final Orchard orchard = new Orchard();
  private final MeterRegistry registry = new SimpleMeterRegistry();

  private double count(String name, String... tags) {
    return registry.get(name).tags(tags).functionCounter().count();
  }

  @Test
  void metersAppearWithTheirTrafficAndFollowIt() {
    new InspectorMetrics(orchard.inspector).bindTo(registry);
    orchard.annsCart().steer((byte) 1, (byte) 2);
    orchard.settle();
    orchard.annsCart().steer((byte) 1, (byte) 2);
    for (int i = 0; i < 200; i++) {
      orchard.cart.load = new Random(i).nextLong();
      orchard.game.step();
    }
    orchard.annsCart().steer((byte) 1, (byte) 2);
    orchard.cart.setOwner(null);
    Snapshot snapshot = orchard.settle();

    assertThat(count("ghostline.calls", "method", "Cart.steer", "direction", "received"))
        .isEqualTo(2);
    assertThat(count("ghostline.calls.arguments", "method", "Cart.steer", "direction", "received"))
        .isEqualTo(4);
    assertThat(count("ghostline.calls.dropped", "method", "Cart.steer", "cause", "not_owner"))
        .isEqualTo(1);
    assertThat(count("ghostline.state", "property", "Cart.load")).isGreaterThan(2000);
    assertThat(count("ghostline.class.sent", "class", "Cart")).isGreaterThan(2000);
    assertThat(count("ghostline.network", "direction", "sent"))
        .isEqualTo((double) snapshot.stats().bytesSent());
    assertThat(count("ghostline.tick.time", "phase", "poll")).isPositive();
    assertThat(registry.get("ghostline.players").gauge().value()).isEqualTo(2);
  }

  @Test
  void morePlayersMakeNoMoreMeters() {
    new InspectorMetrics(orchard.inspector).bindTo(registry);
    orchard.cart.honk();
    orchard.settle();
    List<Meter> before = meters("method");
    orchard.game.awaitJoin(orchard.connect("Cyd"));
    orchard.cart.honk();
    orchard.settle();

    assertThat(meters("method")).isNotEmpty().containsExactlyInAnyOrderElementsOf(before);
    assertThat(
            registry.getMeters().stream()
                .flatMap(meter -> meter.getId().getTags().stream())
                .map(Tag::getKey))
        .isSubsetOf("direction", "phase", "over", "method", "cause", "property", "class");
  }

  private List<Meter> meters(String tag) {
    return registry.getMeters().stream()
        .filter(meter -> meter.getId().getTag(tag) != null)
        .toList();
  }

  private double players() {
    return registry.get("ghostline.players").gauge().value();
  }

  @Test
  void aSecondInspectorWithTheSameTagsIsRefusedAndTakesNothingAway() {
    new InspectorMetrics(orchard.inspector).bindTo(registry);
    List<Meter> before = registry.getMeters();
    try (Inspector atAnn = Inspector.attach(orchard.ann);
        InspectorMetrics second = new InspectorMetrics(atAnn)) {
      assertThatThrownBy(() -> second.bindTo(registry))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("its own tags");
      second.bindTo(new SimpleMeterRegistry());
    }

    assertThat(registry.getMeters()).containsExactlyInAnyOrderElementsOf(before);
    assertThat(players()).isEqualTo(2);
  }

  @Test
  void tagsThatTheRegistryIgnoresTellNothingApart() {
    registry.config().meterFilter(MeterFilter.ignoreTags("match"));
    new InspectorMetrics(orchard.inspector, "match", "1").bindTo(registry);
    try (Inspector atAnn = Inspector.attach(orchard.ann)) {
      assertThatThrownBy(() -> new InspectorMetrics(atAnn, "match", "2").bindTo(registry))
          .hasMessageContaining("its own tags");
    }
  }

  @Test
  void oneInspectorMayBeBoundTwice() {
    InspectorMetrics metrics = new InspectorMetrics(orchard.inspector);
    metrics.bindTo(registry);
    metrics.bindTo(registry);

    assertThat(players()).isEqualTo(2);
    metrics.close();
    assertThat(registry.getMeters()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"binder", "inspector", "server"})
  void aRestartedGameTakesOverTheMetersWhicheverPartWasClosed(String part) throws Exception {
    InspectorMetrics first = new InspectorMetrics(orchard.inspector);
    first.bindTo(registry);
    orchard.cart.honk();
    orchard.settle();
    Map.<String, AutoCloseable>of(
            "binder", first, "inspector", orchard.inspector, "server", orchard.server)
        .get(part)
        .close();

    try (SimulatedGame next = new SimulatedGame(Schema.of(Orchard.Cart.class));
        Inspector inspector = Inspector.attach(next.server())) {
      new InspectorMetrics(inspector).bindTo(registry);
      next.join();
      next.run(Duration.ofSeconds(2));
      first.close();

      assertThat(players()).isEqualTo(1);
      assertThat(meters("method")).isEmpty();
    }
  }

  @Test
  void endpointsShareARegistryByTagAndTakeTheirMetersAway() {
    try (Inspector atAnn = Inspector.attach(orchard.ann);
        InspectorMetrics server = new InspectorMetrics(orchard.inspector, "side", "server");
        InspectorMetrics client = new InspectorMetrics(atAnn, "side", "client")) {
      server.bindTo(registry);
      client.bindTo(registry);
      orchard.annsCart().steer((byte) 1, (byte) 2);
      orchard.settle();

      assertThat(count("ghostline.calls", "side", "client", "direction", "sent")).isEqualTo(1);
      assertThat(count("ghostline.calls", "side", "server", "direction", "sent")).isZero();
    }
    orchard.cart.honk();
    orchard.settle();

    assertThat(registry.getMeters()).isEmpty();
  }
}
