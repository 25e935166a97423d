package dev.ghostline.simulation.sizes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.testing.Footprint;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * One seed of the game of sizes: actors of 4 bytes to 500 kB, some edited and some rewritten. On a
 * line that is too narrow nothing may starve. On one with room, a troubled past must leave no
 * trace, and an edit must cost the same at any size.
 */
public final class Sizes {
  private static final int LEAST_BYTES = 4;
  private static final int MOST_BYTES = 500_000;

  /** Within the default cap on a client's bytes a second. */
  private static final int MOST_DEMAND_BYTES_PER_SECOND = 200_000;

  private static final int RECOVERY_TICKS = 10 * Voyage.HERTZ;
  private static final int MEASURED_TICKS = 4 * Voyage.HERTZ;
  private static final double TOLERANCE = 0.2;

  /** What a packet and an update take beside the edits. */
  private static final int PACKET_BYTES = 60;

  private static final int UPDATE_BYTES = 24;

  private record Figures(
      double bytesPerSecond, double ageTicks, long serverHeap, long clientHeap) {}

  private final long seed;
  private final Random random;
  private final List<Cargo.Order> orders = new ArrayList<>();
  private final int delayMs;

  public Sizes(long seed) {
    this.seed = seed;
    random = new Random(new SplittableRandom(seed).nextLong());
    delayMs = 5 + random.nextInt(120);
  }

  public void run() {
    if (random.nextBoolean()) {
      checkThatNothingStarves();
    } else {
      checkThatThePastCostsNothing();
    }
  }

  /** Every order of magnitude is as likely as the others. */
  private int drawBytes(int most) {
    return (int)
        Math.round(LEAST_BYTES * Math.pow((double) most / LEAST_BYTES, random.nextDouble()));
  }

  private Cargo.Kind drawKind() {
    List<Cargo.Kind> kinds = List.of(Cargo.Kind.values());
    return kinds.get(random.nextInt(kinds.size()));
  }

  private void order(Cargo.Kind kind, int bytes, int periodTicks, double priority) {
    orders.add(new Cargo.Order(orders.size(), kind, bytes, periodTicks, priority));
  }

  private int wholeBytes() {
    return orders.stream().mapToInt(order -> order.bytes() + UPDATE_BYTES).sum();
  }

  private LinkFaults line(long bytesPerSecond) {
    return LinkFaults.NONE
        .withDelay(Duration.ofMillis(delayMs))
        .withBandwidth(bytesPerSecond * Byte.SIZE)
        .withQueue(Duration.ofMillis(300));
  }

  /** The orders come in pairs that differ only in their priority. */
  private void checkThatNothingStarves() {
    for (int pairs = 1 + random.nextInt(3); pairs > 0; pairs--) {
      Cargo.Kind kind = orders.isEmpty() ? Cargo.Kind.NOISE : drawKind();
      int bytes = drawBytes(MOST_BYTES / (1 + orders.size()));
      double priority = 1 + random.nextInt(2);
      order(kind, bytes, 1, priority);
      order(kind, bytes, 1, priority * List.of(1.5, 4.0, 1000.0).get(random.nextInt(3)));
    }
    Collections.shuffle(orders, random);
    int bytesPerSecond = Math.min(900_000, 8_000 + wholeBytes() * (1 + random.nextInt(4)));
    try (Voyage voyage = new Voyage(seed, orders)) {
      voyage.game.network().setFaults(line(bytesPerSecond).withLoss(random.nextInt(3) * 0.01));
      voyage.connect();
      awaitArrival(voyage);
      voyage.logs.forEach(log -> log.updates = 0);
      for (int i = 0; i < RECOVERY_TICKS; i++) {
        voyage.step();
        voyage.logs.forEach(log -> checkSilence(log, bytesPerSecond));
      }
      for (Voyage.Log log : voyage.logs) {
        voyage.logs.forEach(other -> checkPriority(log, other));
      }
    }
  }

  private void checkSilence(Voyage.Log log, int bytesPerSecond) {
    // Each other actor may go ahead of it as often as its priority is higher.
    double aheadBytes =
        orders.stream()
            .mapToDouble(
                other ->
                    (other.editBytes() + UPDATE_BYTES)
                        * Math.ceil(other.priority() / log.order.priority()))
            .sum();
    double seconds = 2 + 4 * (aheadBytes + wholeBytes()) / bytesPerSecond;
    if (log.silentTicks() > seconds * Voyage.HERTZ) {
      throw new AssertionError(
          log.order + " has had no news for " + seconds + " s, among " + orders);
    }
  }

  private void checkPriority(Voyage.Log log, Voyage.Log other) {
    if (log.order.kind() == other.order.kind()
        && log.order.bytes() == other.order.bytes()
        && log.order.priority() > other.order.priority()) {
      // Loss falls on the two unevenly.
      assertThat((double) log.updates + 2)
          .as("the updates of %s, beside those of %s", log.order, other.order)
          .isGreaterThanOrEqualTo(0.9 * other.updates);
    }
  }

  private static void awaitArrival(Voyage voyage) {
    for (int left = 60 * Voyage.HERTZ; !voyage.hasAllArrived(); left--) {
      assertThat(left).as("ticks left for all actors to arrive").isPositive();
      voyage.step();
    }
  }

  private void checkThatThePastCostsNothing() {
    for (int count = 1 + random.nextInt(5); count > 0; count--) {
      Cargo.Kind kind = drawKind();
      int most = kind == Cargo.Kind.NOISE ? MOST_DEMAND_BYTES_PER_SECOND / 5 : MOST_BYTES;
      int bytes = drawBytes(most);
      // Periods divide the measured time, so that both runs see the same revisions in it.
      int periodTicks =
          kind == Cargo.Kind.NOISE && bytes > most / Voyage.HERTZ
              ? Voyage.HERTZ
              : 1 << random.nextInt(4);
      order(kind, bytes, periodTicks, 1 + random.nextInt(3));
    }
    double demand = mostBytesPerSecond();
    LinkFaults line = line(Math.max(125_000, (long) (3 * demand)));
    Figures troubled;
    long measuredFromTick;
    try (Voyage voyage = new Voyage(seed, orders)) {
      trouble(voyage, line);
      voyage.run(RECOVERY_TICKS);
      measuredFromTick = voyage.tick;
      troubled = measure(voyage);
    }
    try (Voyage voyage = new Voyage(seed, orders)) {
      voyage.game.network().setFaults(line);
      voyage.connect();
      voyage.run((int) measuredFromTick);
      compare(troubled, measure(voyage));
    }
    assertThat(troubled.bytesPerSecond()).as("bytes a second for %s", orders).isLessThan(demand);
  }

  /** It does not depend on the size of what is edited. An edit is repeated until acknowledged. */
  private double mostBytesPerSecond() {
    double roundTripTicks = 3 + 2.0 * delayMs * Voyage.HERTZ / 1000;
    double bytesPerTick = PACKET_BYTES;
    for (Cargo.Order order : orders) {
      double repeats = order.kind() == Cargo.Kind.NOISE ? 1.1 : roundTripTicks;
      bytesPerTick += (UPDATE_BYTES + order.editBytes() * repeats) / order.periodTicks();
    }
    return bytesPerTick * Voyage.HERTZ;
  }

  /** Plays a late join and up to two mishaps, and ends on the final line. */
  private void trouble(Voyage voyage, LinkFaults line) {
    SimulatedGame game = voyage.game;
    game.network().setFaults(line);
    voyage.run(random.nextInt(Voyage.HERTZ));
    voyage.connect();
    awaitArrival(voyage);
    for (int left = random.nextInt(3); left > 0; left--) {
      switch (random.nextInt(4)) {
        case 0 -> game.network().setFaults(line.withLoss(1));
        case 1 -> game.setStalled(voyage.client, true);
        case 2 -> game.network().setFaults(line.withBandwidth(64_000).withLoss(0.1));
        default -> game.network().setFaults(line.withDelay(Duration.ofMillis(random.nextInt(400))));
      }
      voyage.run(1 + random.nextInt(3 * Voyage.HERTZ));
      game.setStalled(voyage.client, false);
      game.network().setFaults(line);
    }
  }

  private static Figures measure(Voyage voyage) {
    SimulatedTransport server = voyage.game.transportOf(voyage.game.server());
    long bytesBefore = server.bytesSent();
    double ageTicks = 0;
    for (int i = 0; i < MEASURED_TICKS; i++) {
      voyage.step();
      ageTicks += voyage.logs.stream().mapToLong(Voyage.Log::ageTicks).average().orElseThrow();
    }
    return new Figures(
        (double) (server.bytesSent() - bytesBefore) * Voyage.HERTZ / MEASURED_TICKS,
        // State is half a tick old on average even when it has just arrived.
        0.5 + ageTicks / MEASURED_TICKS,
        Footprint.bytesOf(voyage.game.server()),
        Footprint.bytesOf(voyage.client));
  }

  private void compare(Figures troubled, Figures calm) {
    double most = 1 + TOLERANCE;
    if (troubled.bytesPerSecond() > most * calm.bytesPerSecond()
        || troubled.ageTicks() > most * calm.ageTicks()
        || troubled.serverHeap() > most * calm.serverHeap()
        || troubled.clientHeap() > most * calm.clientHeap()) {
      throw new AssertionError(
          "After trouble " + troubled + ", without " + calm + ", for " + orders);
    }
  }
}
