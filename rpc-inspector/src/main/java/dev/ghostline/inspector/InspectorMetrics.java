package dev.ghostline.inspector;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Publishes an inspector's snapshots as Micrometer meters named {@code ghostline.*}. Their tags are
 * classes, methods, properties, phases and causes, and never a player. The game must depend on
 * {@code micrometer-core} itself. Any thread.
 */
@SuppressWarnings("exports") // Micrometer is optional, so it cannot be required transitively.
public final class InspectorMetrics implements MeterBinder, AutoCloseable {
  private final Inspector inspector;
  private final Tags tags;
  private final List<Meters> bound = new CopyOnWriteArrayList<>();

  /**
   * Makes a binder.
   *
   * @param tags keys and values for every meter, to tell apart the servers that share a registry
   */
  public InspectorMetrics(Inspector inspector, String... tags) {
    this.inspector = requireNonNull(inspector);
    this.tags = Tags.of(tags);
  }

  /**
   * Registers the meters. Those of a method or property appear with its first traffic. They replace
   * those with the same tags of an inspector or game that has closed.
   *
   * @throws IllegalStateException if the registry has meters with these tags of another inspector,
   *     whose game still runs
   */
  @Override
  public void bindTo(MeterRegistry registry) {
    Meters meters = new Meters(inspector, registry, tags);
    bound.add(meters);
    inspector.listeners.add(meters);
    meters.run();
  }

  /** Removes its meters from every registry. */
  @Override
  public void close() {
    inspector.listeners.removeAll(bound);
    bound.forEach(Meters::remove);
    bound.clear();
  }
}
