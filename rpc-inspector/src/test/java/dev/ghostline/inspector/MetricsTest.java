package dev.ghostline.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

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
