package dev.ghostline.inspector;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * One inspector's hold on the meters with one set of tags in one registry. A registry answers a
 * second registration with the first one's meter, which would show one game's figures as another's.
 * So the first meter that is registered tells whether the others are taken. A claim keeps neither
 * the registry nor the inspector alive. Any thread.
 */
final class MeterClaim {
  /** Its lock guards every claim. */
  private static final List<MeterClaim> HELD = new ArrayList<>();

  private final WeakReference<Inspector> holder;
  private final WeakReference<Meter> first;
  private final List<Meter.Id> ids = new ArrayList<>();

  private MeterClaim(Inspector holder, Meter first) {
    this.holder = new WeakReference<>(holder);
    this.first = new WeakReference<>(first);
    ids.add(first.getId());
  }

  /**
   * Registers the first meter. Those of an inspector or game that has closed make way.
   *
   * @throws IllegalStateException if another inspector, of a running game, has that meter
   */
  @SuppressWarnings("ReferenceEquality") // The meters of different registries are equal by name.
  static MeterClaim take(Inspector inspector, MeterRegistry registry, Supplier<Meter> register) {
    synchronized (HELD) {
      HELD.removeIf(claim -> claim.first.get() == null);
      Meter first = register.get();
      MeterClaim earlier =
          HELD.stream().filter(claim -> claim.first.get() == first).findFirst().orElse(null);
      if (earlier == null) {
        MeterClaim claim = new MeterClaim(inspector, first);
        HELD.add(claim);
        return claim;
      }
      Inspector other = earlier.holder.get();
      if (other == inspector) {
        return earlier;
      }
      if (other != null && !other.hasEnded()) {
        throw new IllegalStateException(
            "This registry already has another inspector's meters with the tags "
                + first.getId().getTags()
                + ". Close that InspectorMetrics, or give each its own tags, as in new"
                + " InspectorMetrics(inspector, \"match\", \"eu-7\")");
      }
      earlier.release(registry);
      return take(inspector, registry, register);
    }
  }

  /** Registers one more meter, unless the claim has been released. */
  void add(Supplier<Meter> register) {
    synchronized (HELD) {
      if (HELD.contains(this)) {
        ids.add(register.get().getId());
      }
    }
  }

  /** Removes the meters, but only once: after that their names may be a successor's. */
  void release(MeterRegistry registry) {
    synchronized (HELD) {
      if (HELD.remove(this)) {
        ids.forEach(registry::remove);
      }
    }
  }
}
