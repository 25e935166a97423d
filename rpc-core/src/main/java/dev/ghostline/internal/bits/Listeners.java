package dev.ghostline.internal.bits;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Listeners in the order of their registration. One may add or remove any of them while it runs.
 */
public final class Listeners<L> {
  private static final class Slot<L> {
    final L listener;
    boolean removed;

    Slot(L listener) {
      this.listener = listener;
    }
  }

  private List<Slot<L>> slots = List.of();

  /** Adds a listener, and returns what removes it. */
  public Runnable add(L listener) {
    Slot<L> slot = new Slot<>(requireNonNull(listener));
    slots = Stream.concat(slots.stream(), Stream.of(slot)).toList();
    return () -> {
      slot.removed = true;
      slots = slots.stream().filter(other -> other != slot).toList();
    };
  }

  public boolean isEmpty() {
    return slots.isEmpty();
  }

  /** Calls each listener; one that throws is reported, and the rest still run. */
  public void fire(Consumer<L> call, Consumer<Throwable> onError) {
    List<Slot<L>> current = slots;
    for (int i = 0; i < current.size(); i++) {
      Slot<L> slot = current.get(i);
      try {
        if (!slot.removed) {
          call.accept(slot.listener);
        }
      } catch (Throwable error) {
        onError.accept(error);
      }
    }
  }
}
