package dev.ghostline.tests.game;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.annotation.WireName;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

/** Converting an update or a call of primitives allocates nothing. */
class ConversionAllocationTest {
  private static final int ACTORS = 200;
  private static final int TICKS = 100;

  @NetClass
  @WireName("game.Dot")
  abstract static class OldDot extends Actor {
    @Replicated
    @Quantized(min = 0, max = 1000, precision = 1)
    float x;

    @Server(reliable = true, withValidation = false)
    abstract void push(int by);

    @NetMulticast(reliable = true)
    abstract void blink(int times);

    void push_Implementation(int by) {}

    void blink_Implementation(int times) {}
  }

  @NetClass
  @WireName("game.Dot")
  abstract static class NewDot extends Actor {
    @Replicated
    @Quantized(min = 0, max = 2000, precision = 0.5)
    float x;

    @Server(reliable = true, withValidation = false)
    abstract void push(@WireDefault("2") int times, int by);

    @NetMulticast(reliable = true)
    abstract void blink(int times, @WireDefault("true") boolean bright);

    void push_Implementation(int times, int by) {
      x += (float) (times * by);
      blink(times, true);
    }

    void blink_Implementation(int times, boolean bright) {}
  }

  @Test
  void aTickAllocatesFarLessThanAnObjectForEach() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Schema older = Schema.of(OldDot.class);
    try (SimulatedGame game =
        new SimulatedGame(
            new SimulatedNetwork(1),
            Schema.of(NewDot.class),
            server -> server.plaintext().alsoAccept(older.describe()))) {
      NetClient client =
          game.awaitJoin(game.connect(NetClient.builder(older).plaintext(), game.network().open()));
      for (int i = 0; i < ACTORS; i++) {
        game.server().world().spawn(NewDot.class, game.playerOf(client));
      }
      game.runUntil(() -> client.world().actors(OldDot.class).size() == ACTORS);
      game.setStalled(game.server(), true);
      long allocated = 0;
      for (int tick = -TICKS; tick < TICKS; tick++) {
        client.world().actors(OldDot.class).forEach(dot -> dot.push(1));
        game.step();
        long sentBefore = game.transportOf(game.server()).bytesSent();
        long before = threads.getCurrentThreadAllocatedBytes();
        game.server().tick();
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;
        // The simulator copies each datagram.
        allocated +=
            tick < 0 ? 0 : bytes - (game.transportOf(game.server()).bytesSent() - sentBefore);
      }

      assertThat(client.world().actors(OldDot.class)).allMatch(dot -> dot.x > 3 * TICKS);
      assertThat(allocated / TICKS / ACTORS).isLessThan(8);
    }
  }
}
