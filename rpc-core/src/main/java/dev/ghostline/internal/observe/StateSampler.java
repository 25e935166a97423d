package dev.ghostline.internal.observe;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.state.capture.OverlayWriter;
import dev.ghostline.internal.state.capture.Row;
import dev.ghostline.internal.state.capture.RowEncoder;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.spi.Property;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Tells observers which properties the state's bytes go to. An update is copied to a connection in
 * nanoseconds, so counting each would cost a good part of the tick. Instead all state that is
 * written is cut into strides, one random bit of each stands for its stride, and only the update
 * with that bit is taken apart.
 */
@SuppressWarnings("deprecation") // Property is deprecated for games.
public final class StateSampler implements OverlayWriter.Meter {
  /** A sample meets cold caches and takes microseconds, so a stride is this many ticks' state. */
  private static final int STRIDE_TICKS = 3;

  /** A game that writes less in a tick has time for more samples, and needs them to be exact. */
  private static final long SMALL_TICK_BITS = 512 * Byte.SIZE;

  private static final long LEAST_STRIDE_BITS = 256 * Byte.SIZE;
  private static final long MOST_STRIDE_BITS = 256 * 1024 * Byte.SIZE;

  private final Diagnostics diagnostics;
  private final RowEncoder encoder = new RowEncoder();
  private final BitWriter scratch = new BitWriter();
  private final SplittableRandom random = new SplittableRandom(0);

  /** The values of the update or message that is being taken apart. */
  private final List<Part> parts = new ArrayList<>();

  private final List<Property> properties = new ArrayList<>();
  private double[] bitsOfValues = new double[16];

  private long stride;
  private long untilStrideEnds;
  private long untilPick;
  private long bitsInTick;
  private long meanBitsInTick;

  public StateSampler(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    startStride(0);
  }

  public boolean isOn() {
    return diagnostics.probe() != null;
  }

  /** How many bits the picks among the next ones stand for. Always 0 while nobody observes. */
  public long weigh(int bits) {
    if (!isOn()) {
      return 0;
    }
    long weight = 0;
    while (untilPick < bits) {
      weight += stride;
      startStride(untilStrideEnds);
    }
    bitsInTick += bits;
    untilPick -= bits;
    untilStrideEnds -= bits;
    return weight;
  }

  /** A number from 0 to just below a bound. */
  public int draw(int bound) {
    return random.nextInt(bound);
  }

  /** Shares a weight out over an update that took {@code bits} with its part of the framing. */
  public void onUpdate(
      Row row, long baseTick, long olderTick, Player player, long weight, double bits) {
    encoder.measure(scratch.clear(), row, baseTick, olderTick, this);
    share(row.actor.entity, player, weight, bits);
  }

  /** Takes a reliable message of that size, whose values this has just metered. */
  public void onMessage(Entity entity, Player player, int bits) {
    share(entity, player, weigh(bits), bits);
  }

  @Override
  public void onValue(Part part, Property property, double bits) {
    int last = parts.size() - 1;
    if (last >= 0 && parts.get(last) == part && properties.get(last) == property) {
      bitsOfValues[last] += bits;
      return;
    }
    if (parts.size() == bitsOfValues.length) {
      bitsOfValues = Arrays.copyOf(bitsOfValues, 2 * bitsOfValues.length);
    }
    bitsOfValues[parts.size()] = bits;
    parts.add(part);
    properties.add(property);
  }

  /** Forgets the metered values of a message that was not sent. */
  public void forgetValues() {
    parts.clear();
    properties.clear();
  }

  private void share(Entity entity, Player player, long weight, double bits) {
    double framingBits = bits;
    for (int i = 0; i < parts.size(); i++) {
      emit(parts.get(i), properties.get(i), player, bitsOfValues[i] * (double) weight / bits);
      framingBits -= bitsOfValues[i];
    }
    emit(entity.root, null, player, framingBits * (double) weight / bits);
    forgetValues();
  }

  public void endTick() {
    meanBitsInTick += (bitsInTick - meanBitsInTick) / 4;
    bitsInTick = 0;
    // When traffic falls, a long stride would last for minutes.
    if (nextStride() < stride / 4) {
      startStride(0);
    }
  }

  private long nextStride() {
    return Math.min(
        MOST_STRIDE_BITS,
        Math.max(
            LEAST_STRIDE_BITS,
            Math.max(STRIDE_TICKS * (meanBitsInTick - SMALL_TICK_BITS), bitsInTick)));
  }

  private void startStride(long bitsAhead) {
    stride = nextStride();
    untilPick = bitsAhead + random.nextLong(stride);
    untilStrideEnds = bitsAhead + stride;
  }

  private void emit(Part part, @Nullable Property property, Player player, double bits) {
    Probe probe = diagnostics.probe();
    if (probe != null && bits > 0) {
      probe.onStateSampled(part, property, player, bits / Byte.SIZE);
    }
  }
}
