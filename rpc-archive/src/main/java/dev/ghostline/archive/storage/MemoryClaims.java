package dev.ghostline.archive.storage;

import dev.ghostline.internal.util.Nanos;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Claims for the servers of one process. Any thread. */
final class MemoryClaims implements Claims {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Held(byte[] value, long untilNs) {}

  private final Map<String, Held> values = new HashMap<>();
  private final LongSupplier clockNs;
  private int sweepAtSize;

  MemoryClaims(LongSupplier clockNs) {
    this.clockNs = clockNs;
  }

  @Override
  public synchronized byte @Nullable [] get(String key) {
    Held held = values.get(key);
    return held == null || isOver(held) ? null : held.value.clone();
  }

  private boolean isOver(Held held) {
    return clockNs.getAsLong() - held.untilNs >= 0;
  }

  @Override
  public synchronized byte @Nullable [] exchange(
      String key, byte @Nullable [] expected, byte[] value, Duration keep) {
    if (values.size() >= sweepAtSize) {
      values.values().removeIf(this::isOver);
      sweepAtSize = values.size() + values.size() / 8 + 8;
    }
    if (Arrays.equals(get(key), expected)) {
      values.put(key, new Held(value.clone(), clockNs.getAsLong() + Nanos.of(keep)));
    }
    return get(key);
  }
}
