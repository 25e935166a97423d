package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GiantUpdatesTest extends StateFixture {
  @NetClass
  static class Chunk extends Actor {
    @Replicated byte[] blocks = {};
  }

  @NetClass
  static class Counter extends Actor {
    @Replicated int count;
  }

  GiantUpdatesTest() {
    super(Chunk.class, Counter.class);
  }

  private <T extends Actor> List<T> spawn(Class<T> type, int count) {
    return Stream.generate(() -> world.spawn(type)).limit(count).toList();
  }

  @Test
  void moreStateThanAnyBufferHoldsMayChangeInOneTick() {
    List<NetClient> clients = List.of(join(), join());
    List<Counter> counters = spawn(Counter.class, 10);
    List<Chunk> chunks = spawn(Chunk.class, 140);
    settle();
    Runnable countAndStep =
        () -> {
          for (int i = 0; i < counters.size(); i++) {
            counters.get(i).count += i * i + 1;
          }
          game.step();
        };
    for (int tick = 0; tick < 10; tick++) {
      countAndStep.run();
    }

    // The second client needs the counters' updates after the giants have displaced them.
    byte[] giant = new byte[1_000_000];
    chunks.forEach(chunk -> chunk.blocks = giant);
    countAndStep.run();
    for (NetClient client : clients) {
      assertThat(counters)
          .allSatisfy(each -> assertThat(game.copyOf(each, client).count).isEqualTo(each.count));
    }

    chunks.forEach(chunk -> chunk.blocks = new byte[] {7});
    for (NetClient client : clients) {
      game.runUntil(
          () -> chunks.stream().allMatch(each -> game.copyOf(each, client).blocks.length == 1));
    }
  }
}
