package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.net.Limits;
import dev.ghostline.net.NetStats;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that offers more than the line carries. It prints the figures of the manual. */
class CongestionTest {
  private static final long SLOW = 256_000;
  private static final long FAST = 10_000_000;
  private static final int BLOCK_BYTES = 500;

  enum Load {
    RELIABLE,
    UNRELIABLE,
    STATE
  }

  @NetClass
  abstract static class Source extends Actor {
    @Replicated long first;
    @Replicated long second;
    long received;

    @Client(reliable = true)
    abstract void clientReliable(byte[] block);

    @Client(reliable = false)
    abstract void clientUnreliable(byte[] block);

    void clientReliable_Implementation(byte[] block) {
      received += block.length;
    }

    void clientUnreliable_Implementation(byte[] block) {
      received += block.length;
    }
  }

  /** One client at the end of a line, and a sender that never runs dry. */
  private static final class Line implements AutoCloseable {
    final SimulatedGame game;
    final NetClient client;
    final Source source;
    final SplittableRandom random = new SplittableRandom(1);
    final List<Source> changing = new ArrayList<>();
    final int hz;

    Line(LinkFaults faults, int hz, long seed, Limits limits) {
      this.hz = hz;
      SimulatedNetwork network = new SimulatedNetwork(seed);
      network.setFaults(faults);
      game = new SimulatedGame(network, Schema.of(Source.class), server -> server.limits(limits));
      game.setTickRate(hz);
      client = game.join();
      source = game.server().world().spawn(Source.class, game.playerOf(client));
      game.runUntil(() -> game.copyOf(source, client) != null);
    }

    Line(LinkFaults faults) {
      this(faults, 60, 1, Limits.DEFAULT);
    }

    /** Offers ten times the slow line. */
    void overload(Load load, int seconds) {
      int bytesPerTick = (int) (10 * SLOW / 8 / hz);
      while (load == Load.STATE && changing.size() < bytesPerTick / (2 * Long.BYTES)) {
        changing.add(game.server().world().spawn(Source.class));
      }
      for (int tick = 0; tick < seconds * hz; tick++) {
        for (Source actor : changing) {
          actor.first = random.nextLong();
          actor.second = random.nextLong();
        }
        for (int sent = 0; load != Load.STATE && sent < bytesPerTick; sent += BLOCK_BYTES) {
          if (load == Load.RELIABLE) {
            source.clientReliable(new byte[BLOCK_BYTES]);
          } else {
            source.clientUnreliable(new byte[BLOCK_BYTES]);
          }
        }
        game.step();
      }
    }

    /** Keeps a backlog of reliable calls, and returns the bits a second of arguments that ran. */
    double download(int seconds) {
      long before = game.copyOf(source, client).received;
      PlayerController player = game.playerOf(client);
      for (int tick = 0; tick < seconds * hz; tick++) {
        while (player.connectionStats().backlogBytes() < 3_000_000) {
          source.clientReliable(new byte[16_000]);
        }
        game.step();
      }
      return (game.copyOf(source, client).received - before) * 8.0 / seconds;
    }

    void stream(int callsPerTick, int seconds) {
      for (int tick = 0; tick < seconds * hz; tick++) {
        for (int i = 0; i < callsPerTick; i++) {
          source.clientUnreliable(new byte[BLOCK_BYTES]);
        }
        game.step();
      }
    }

    long wireBytes() {
      NetStats sent = game.server().stats();
      return sent.bytesSent() + 28 * sent.datagramsSent();
    }

    long takeQueueMillis() {
      return game.transportOf(game.server()).takeMaxQueueDelay().toMillis();
    }

    @Override
    public void close() {
      game.close();
    }
  }

  private static LinkFaults line(long bitsPerSecond, int rttMillis) {
    return LinkFaults.NONE.withBandwidth(bitsPerSecond).withDelay(Duration.ofMillis(rttMillis / 2));
  }

  private static double report(String what, double share) {
    System.out.printf(Locale.ROOT, "congestion: %s: %.0f%%%n", what, 100 * share);
    return share;
  }

  @ParameterizedTest
  @CsvSource({"10, 60", "50, 60", "150, 60", "300, 60", "100, 20"})
  void tenTimesTheLoadKeepsTheQueueShortFromTheStart(int rtt, int hz) {
    for (Load load : Load.values()) {
      try (Line line = new Line(line(SLOW, rtt), hz, 1, Limits.DEFAULT)) {
        line.overload(load, 3);
        long atStart = line.takeQueueMillis();
        long before = line.client.stats().bytesReceived();
        line.overload(load, 22);
        long later = line.takeQueueMillis();
        double used = (line.client.stats().bytesReceived() - before) * 8.0 / 22 / SLOW;

        report(
            "%s at %d ms, %d Hz: longest queue %d ms at first and %d ms later, line used"
                .formatted(load, rtt, hz, atStart, later),
            used);
        assertThat(Math.max(atStart, later)).isLessThan(200);
        assertThat(used).isGreaterThan(0.7);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void randomLossLeavesMostOfAFastLine(long seed) {
    try (Line line = new Line(line(FAST, 150).withLoss(0.05), 60, seed, Limits.DEFAULT)) {
      assertThat(report("5% loss", line.download(20) / FAST)).isGreaterThan(0.6);
    }
  }

  @Test
  void anUnluckySecondDoesNotSlowAThinStream() {
    try (Line line = new Line(line(FAST, 150).withLoss(0.05))) {
      PlayerController player = line.game.playerOf(line.client);
      long allowed = player.connectionStats().bytesPerSecond();
      for (int tick = 0; tick < 100 * line.hz; tick++) {
        line.source.clientUnreliable(new byte[60]);
        line.game.step();
        allowed = Math.min(allowed, player.connectionStats().bytesPerSecond());
      }

      assertThat(allowed).isGreaterThanOrEqualTo(24_000);
      assertThat(line.game.server().stats().drops()).isEmpty();
    }
  }

  @Test
  void heavyRandomLossIsNotTakenForCongestion() {
    try (Line line = new Line(line(2_000_000, 100).withLoss(0.25))) {
      assertThat(report("25% loss", line.download(20) / 2_000_000)).isGreaterThan(0.5);
    }
  }

  @Test
  void jitterIsNotTakenForAQueue() {
    try (Line line = new Line(line(2_000_000, 100).withJitter(Duration.ofMillis(30)))) {
      assertThat(report("jitter", line.download(20) / 2_000_000)).isGreaterThan(0.6);
    }
  }

  @Test
  void aShallowBufferIsNotOverrun() {
    try (Line line = new Line(line(2_000_000, 60).withQueue(Duration.ofMillis(20)))) {
      double goodput = line.download(15);
      double offered = line.game.server().stats().bytesSent() * 8.0 / 15;

      assertThat(report("shallow buffer", goodput / 2_000_000)).isGreaterThan(0.6);
      assertThat(report("shallow buffer, wasted", 1 - goodput / offered)).isLessThan(0.2);
    }
  }

  @Test
  void aLongerRouteIsNotTakenForAQueue() {
    try (Line line = new Line(line(2_000_000, 40))) {
      line.download(5);
      line.game.network().setFaults(line(2_000_000, 240));
      line.download(5);

      assertThat(report("longer route", line.download(5) / 2_000_000)).isGreaterThan(0.6);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "100, 30, 2",
    "100, 40, 2",
    "100, 60, 2",
    "100, 60, 100",
    "20, 60, 4",
    "100, 100, 2",
    "100, 300, 2",
    "200, 60, 4"
  })
  void theFullRateIsBackWithinFiveSecondsOfALongerRoute(int rtt, int step, int megabits) {
    try (Line line = new Line(line(megabits * 1_000_000L, rtt))) {
      line.download(6);
      double before = line.download(4);
      line.game.network().setFaults(line(megabits * 1_000_000L, rtt + step));
      line.download(4);

      for (int second = 5; second < 25; second += 2) {
        assertThat(line.download(2) / before)
            .as("from second %d on", second - 1)
            .isGreaterThan(0.85);
      }
    }
  }

  /** A stream that does not fill its line, so that cuts cannot be measured against a capacity. */
  @ParameterizedTest
  @CsvSource({
    "60, 60, 1",
    "60, 30, 1",
    "60, 60, 4",
    "60, 20, 12",
    "60, 30, 10",
    "45, 60, 10",
    "30, 60, 10",
    "150, 60, 4"
  })
  void aSteadyStreamIsWholeAgainWithinFiveSecondsOfALongerRoute(
      int step, int hz, int callsPerTick) {
    try (Line line = new Line(line(100_000_000, 100), hz, 1, Limits.DEFAULT)) {
      line.stream(callsPerTick, 10);
      line.game.network().setFaults(line(100_000_000, 100 + step));
      line.stream(callsPerTick, 5);
      long dropped = line.game.server().stats().dropped();

      line.stream(callsPerTick, 25);

      assertThat(line.game.server().stats().dropped()).isEqualTo(dropped);
    }
  }

  @Test
  void followsALineThatNarrowsAndWidens() {
    try (Line line = new Line(line(2_000_000, 60))) {
      line.download(5);
      line.game.network().setFaults(line(SLOW, 60));
      line.download(5);
      line.takeQueueMillis();
      line.download(20);
      assertThat(line.takeQueueMillis()).isLessThan(200);

      line.game.network().setFaults(line(2_000_000, 60));
      line.download(3);
      assertThat(report("widened", line.download(3) / 2_000_000)).isGreaterThan(0.6);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void recoversFromABlackoutOrAStall(boolean stall) {
    LinkFaults good = line(4_000_000, 80);
    try (Line line = new Line(good)) {
      line.download(4);
      line.game.network().setFaults(stall ? good : good.withLoss(1));
      line.game.setStalled(line.client, stall);
      line.download(5);
      line.game.network().setFaults(good);
      line.game.setStalled(line.client, false);
      line.download(2);

      assertThat(report(stall ? "after a stall" : "after a blackout", line.download(2) / 4_000_000))
          .isGreaterThan(0.6);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {20_000, 1_000_000})
  void theCapHolds(long cap) {
    Limits limits = Limits.builder().bytesPerSecond(cap).build();
    try (Line line = new Line(LinkFaults.NONE, 60, 1, limits)) {
      line.download(1);
      long before = line.wireBytes();
      line.download(3);

      assertThat((line.wireBytes() - before) / 3.0 / cap).isBetween(0.95, 1.02);
    }
  }
}
