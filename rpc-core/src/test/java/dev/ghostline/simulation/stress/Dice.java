package dev.ghostline.simulation.stress;

import dev.ghostline.net.Limits;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;

/** A seed's choices. Ranges are drawn evenly over their orders of magnitude, ends included. */
final class Dice {
  private static final int KIB = 1 << 10;
  private static final int MIB = 1 << 20;

  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed).split();
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  double share() {
    return random.nextDouble();
  }

  <T> T of(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  long between(long least, long most) {
    return switch (below(8)) {
      case 0 -> least;
      case 1 -> most;
      default -> {
        long drawn = (long) ((double) least * Math.pow((double) most / (double) least, share()));
        yield Math.max(least, Math.min(most, drawn));
      }
    };
  }

  /** The time between the ticks of an endpoint that runs at 0.5 to 240 Hz. */
  long tickNs() {
    return oneIn(3) ? between(Stress.SECOND / 240, 2 * Stress.SECOND) : Stress.SECOND / 30;
  }

  /** Limits of which none, a few or most are set, to anything that their setters take. */
  Limits limits() {
    int odds = of(List.of(1000, 12, 12, 4, 2));
    Limits.Builder limits = Limits.builder();
    int most = Integer.MAX_VALUE;
    maybe(odds, 508, 1472, value -> limits.datagramBytes((int) value));
    maybe(odds, 16, 1472, value -> limits.unreliableCallBytes((int) value));
    maybe(odds, KIB, 64 * MIB, value -> limits.serverMessageBytes((int) value));
    maybe(odds, KIB, 64 * MIB, value -> limits.clientMessageBytes((int) value));
    maybe(odds, KIB, 1024 * MIB, limits::backlogBytes);
    maybe(odds, KIB, oneIn(4) ? Long.MAX_VALUE : MIB, limits::serverBacklogBytes);
    maybe(odds, 16 * KIB, 256 * MIB, value -> limits.receiveWindowBytes((int) value));
    maybe(odds, 1, most, value -> limits.collectionElements((int) value));
    maybe(odds, 64, most, value -> limits.propagateBytesPerSecond((int) value));
    maybe(odds, 1, most, value -> limits.players((int) value));
    maybe(odds, KIB, 1L << 40, limits::bytesPerSecond);
    maybe(odds, 1, most, value -> limits.callsPerTick((int) value));
    maybe(odds, 2, 256, value -> limits.nesting((int) value));
    maybe(odds, 1, most, value -> limits.multicastsPerPeriod((int) value));
    maybe(odds, 1, most, value -> limits.keyAgreementsPerSecond((int) value));
    maybe(odds, 1, most, value -> limits.timeout(Duration.ofMillis(value)));
    maybe(odds, 1, most, value -> limits.stallTimeout(Duration.ofMillis(value)));
    maybe(odds, 1, most, value -> limits.callTimeout(Duration.ofMillis(value)));
    maybe(odds, 1, most, value -> limits.pauseTolerance(Duration.ofMillis(value)));
    maybe(odds, 1, most, value -> limits.longestTick(Duration.ofMillis(value)));
    maybe(odds, 1, most, value -> limits.loadTimeout(Duration.ofMillis(value)));
    try {
      return limits.build();
    } catch (IllegalArgumentException refused) {
      if (!refused.getMessage().contains("must be at least twice")) {
        throw refused;
      }
      return limits();
    }
  }

  private void maybe(int odds, long least, long most, LongConsumer setter) {
    if (oneIn(odds)) {
      setter.accept(between(least, most));
    }
  }
}
