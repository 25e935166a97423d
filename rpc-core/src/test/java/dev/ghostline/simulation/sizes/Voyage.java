package dev.ghostline.simulation.sizes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.util.ArrayList;
import java.util.List;

/** One server that revises its cargo, and one client whose copies are watched on every tick. */
final class Voyage implements AutoCloseable {
  static final int HERTZ = 20;

  private static final Schema SCHEMA = Schema.of(Cargo.class);

  /** A large copy is compared less often, so that each costs about this many bytes a tick. */
  private static final int COMPARED_BYTES = 2_000;

  /** What a client has seen of one cargo. */
  final class Log {
    final Cargo.Order order;
    final Cargo cargo;
    int updates;

    private final Cargo.Contents expected;
    private int revision = -1;
    private long heardTick;

    Log(Cargo.Order order) {
      this.order = order;
      cargo = Cargo.spawn(game.server().world(), order);
      expected = new Cargo.Contents(order, Cargo.Contents.bytesFor(order), new ArrayList<>());
    }

    /** For how many ticks the client has lacked a revision that the server has. */
    long ageTicks() {
      return revision == cargo.revision ? 0 : 1 + tick - (revision + 1L) * order.periodTicks();
    }

    /** For how many of those it has had no news at all. */
    long silentTicks() {
      return Math.min(ageTicks(), tick - heardTick);
    }

    private void watch(boolean thoroughly) {
      Cargo copy = game.copyOf(cargo, client);
      if (copy == null) {
        return;
      }
      if (copy.revision != revision) {
        assertThat(copy.revision).as("the revision of %s", order).isGreaterThan(revision);
        revision = copy.revision;
        heardTick = tick;
        updates++;
      }
      if (thoroughly || tick % (1 + order.bytes() / COMPARED_BYTES) == 0) {
        expected.advanceTo(revision);
        if (!copy.holds(expected)) {
          throw new AssertionError(order + " is not as it was at revision " + revision);
        }
      }
    }
  }

  final SimulatedGame game;
  final List<Log> logs;
  NetClient client;
  long tick;

  Voyage(long seed, List<Cargo.Order> orders) {
    game = new SimulatedGame(new SimulatedNetwork(seed), SCHEMA, NetServer.Builder::plaintext);
    game.setTickRate(HERTZ);
    logs = orders.stream().map(Log::new).toList();
  }

  void connect() {
    client = game.connect(NetClient.builder(SCHEMA).plaintext(), game.network().open());
  }

  void step() {
    tick++;
    for (Log log : logs) {
      if (tick % log.order.periodTicks() == 0) {
        log.cargo.revise();
      }
    }
    game.step();
    if (client != null) {
      assertThat(client.disconnectReason()).isNull();
      logs.forEach(log -> log.watch(false));
    }
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; i++) {
      step();
    }
  }

  boolean hasAllArrived() {
    return logs.stream().allMatch(log -> log.updates > 0);
  }

  @Override
  public void close() {
    try (game) {
      logs.forEach(log -> log.watch(true));
    }
  }
}
