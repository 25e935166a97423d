package dev.ghostline.inspector;

import static java.util.Objects.requireNonNull;

import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.TickPhase;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The meters of one inspector in one registry. Running it adds those for names that are new. */
final class Meters implements Runnable {
  private final Inspector inspector;
  private final MeterRegistry registry;
  private final Tags common;
  private final MeterClaim claim;
  private final Set<String> methods = new HashSet<>();
  private final Set<String> properties = new HashSet<>();
  private final Set<String> classes = new HashSet<>();
  private final Map<String, Set<DropCause>> drops = new HashMap<>();

  Meters(Inspector inspector, MeterRegistry registry, Tags common) {
    this.inspector = inspector;
    this.registry = registry;
    this.common = common;
    claim =
        MeterClaim.take(
            inspector, registry, gaugeOf("players", null, Tags.empty(), now -> now.peers.size()));
    counter("network", "bytes", direction("sent"), now -> (double) now.stats().bytesSent());
    counter("network", "bytes", direction("received"), now -> (double) now.stats().bytesReceived());
    counter("datagrams", null, direction("sent"), now -> (double) now.stats().datagramsSent());
    counter(
        "datagrams", null, direction("received"), now -> (double) now.stats().datagramsReceived());
    counter(
        "datagrams.rejected", null, Tags.empty(), now -> (double) now.stats().datagramsRejected());
    counter("ticks", null, Tags.empty(), now -> (double) now.ticks().count());
    for (TickPhase phase : inspector.snapshot().ticks().phases().keySet()) {
      counter(
          "tick.time",
          "seconds",
          Tags.of("phase", lowerCase(phase)),
          now -> seconds(requireNonNull(now.ticks().phases().get(phase))));
    }
    gauge("tick.slowest", "seconds", Tags.empty(), now -> seconds(now.ticks.finish().slowest()));
    spread("roundtrip", "seconds", stats -> seconds(stats.roundTrip()));
    spread("loss", null, ConnectionStats::loss);
    spread("backlog", "bytes", stats -> (double) stats.backlogBytes());
  }

  @Override
  public synchronized void run() {
    Breakdown traffic = inspector.snapshot().traffic();
    traffic
        .methods()
        .forEach(
            (method, totals) -> {
              if (methods.add(method)) {
                addMethod(method);
              }
              for (DropCause cause : totals.drops().keySet()) {
                if (drops.computeIfAbsent(method, unused -> new HashSet<>()).add(cause)) {
                  counter(
                      "calls.dropped",
                      null,
                      Tags.of("method", method, "cause", lowerCase(cause)),
                      figure(Breakdown::methods, method, each -> (double) each.dropped(cause)));
                }
              }
            });
    for (String property : traffic.properties().keySet()) {
      if (properties.add(property)) {
        counter(
            "state",
            "bytes",
            Tags.of("property", property),
            figure(Breakdown::properties, property, each -> (double) each.stateBytesSent()));
      }
    }
    for (String type : traffic.classes().keySet()) {
      if (classes.add(type)) {
        counter(
            "class.sent",
            "bytes",
            Tags.of("class", type),
            figure(
                Breakdown::classes,
                type,
                each -> (double) (each.stateBytesSent() + each.callBytesSent())));
      }
    }
  }

  void remove() {
    claim.release(registry);
  }

  private void addMethod(String method) {
    Tags sent = direction("sent").and("method", method);
    Tags received = direction("received").and("method", method);
    counter(
        "calls", null, sent, figure(Breakdown::methods, method, each -> (double) each.callsSent()));
    counter(
        "calls",
        null,
        received,
        figure(Breakdown::methods, method, each -> (double) each.callsReceived()));
    counter(
        "calls.arguments",
        "bytes",
        sent,
        figure(Breakdown::methods, method, each -> (double) each.callBytesSent()));
    counter(
        "calls.arguments",
        "bytes",
        received,
        figure(Breakdown::methods, method, each -> (double) each.callBytesReceived()));
    counter(
        "calls.handling",
        "seconds",
        Tags.of("method", method),
        figure(Breakdown::methods, method, each -> seconds(each.handlerTime())));
  }

  /** A name that a snapshot has had is in every later one. */
  private static ToDoubleFunction<Snapshot> figure(
      Function<Breakdown, Map<String, Traffic>> table,
      String name,
      ToDoubleFunction<Traffic> figure) {
    return now -> figure.applyAsDouble(requireNonNull(table.apply(now.traffic()).get(name)));
  }

  private void spread(
      String name, @Nullable String unit, ToDoubleFunction<ConnectionStats> figure) {
    gauge(name, unit, Tags.of("over", "mean"), now -> Spread.of(now, figure).mean());
    gauge(name, unit, Tags.of("over", "worst"), now -> Spread.of(now, figure).worst());
  }

  private void counter(
      String name, @Nullable String unit, Tags tags, ToDoubleFunction<Snapshot> figure) {
    claim.add(
        () ->
            FunctionCounter.builder(
                    "ghostline." + name,
                    inspector,
                    source -> figure.applyAsDouble(source.snapshot()))
                .baseUnit(unit)
                .tags(common.and(tags))
                .register(registry));
  }

  private void gauge(
      String name, @Nullable String unit, Tags tags, ToDoubleFunction<Reading> figure) {
    claim.add(gaugeOf(name, unit, tags, figure));
  }

  private Supplier<Meter> gaugeOf(
      String name, @Nullable String unit, Tags tags, ToDoubleFunction<Reading> figure) {
    return () ->
        Gauge.builder(
                "ghostline." + name,
                inspector,
                source -> figure.applyAsDouble(source.timeline().newest()))
            .baseUnit(unit)
            .tags(common.and(tags))
            .register(registry);
  }

  private static Tags direction(String direction) {
    return Tags.of("direction", direction);
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static double seconds(Duration duration) {
    return (double) duration.toNanos() / 1e9;
  }
}
