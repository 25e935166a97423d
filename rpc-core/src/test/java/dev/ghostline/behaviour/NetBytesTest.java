package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetBytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetBytesTest extends StateFixture {
  private static final int LENGTH = 64 << 10;

  @NetClass
  static class Chunk extends Actor {
    @Replicated(onRep = "onBlocks")
    final NetBytes blocks = new NetBytes(LENGTH);

    @Replicated(condition = Condition.OWNER_ONLY)
    final NetBytes notes = new NetBytes(8);

    final List<String> heard = new ArrayList<>();

    Chunk() {
      blocks.onChange((from, to) -> heard.add(from + ".." + to));
    }

    void onBlocks() {
      heard.add("onRep");
    }
  }

  private final SplittableRandom random = new SplittableRandom(1);

  NetBytesTest() {
    super(Chunk.class);
  }

  private static byte[] toArray(NetBytes bytes) {
    byte[] array = new byte[bytes.length()];
    bytes.get(0, array, 0, array.length);
    return array;
  }

  @Test
  void itIsCompressedWhenItSpawns() {
    NetClient client = join();
    settle();
    Chunk chunk = world.spawn(Chunk.class);
    for (int i = 0; i < LENGTH; i++) {
      chunk.blocks.set(i, (byte) (i / 4096));
    }
    assertThat(bytesSentIn(30)).isLessThan(1_000);
    assertThat(toArray(game.copyOf(chunk, client).blocks)).isEqualTo(toArray(chunk.blocks));
  }

  @Test
  void onlyTheChangedRangesTravelAndTheClientHearsOfEachOnce() {
    game.network().setFaults(SLOW);
    NetClient client = join();
    Chunk chunk = world.spawn(Chunk.class);
    Chunk copy = await(chunk, client);
    game.run(Duration.ofSeconds(3));
    copy.heard.clear();
    chunk.blocks.set(60_000, new byte[] {0, 1, 2, 3, 0}, 0, 5);
    chunk.blocks.set(7, (byte) 9);
    long bytes = bytesSentIn(1);
    // This update repeats the edits before it, which are not acknowledged yet.
    chunk.blocks.set(300, (byte) 1);
    assertThat(bytes + bytesSentIn(10)).isLessThan(150);
    assertThat(copy.heard).containsExactly("7..8", "60001..60004", "onRep", "300..301", "onRep");
    assertThat(chunk.heard).isEmpty();
  }

  @Test
  void settingWhatIsThereAlreadyIsNoChange() {
    NetClient client = join();
    Chunk chunk = world.spawn(Chunk.class);
    Chunk copy = await(chunk, client);
    game.run(Duration.ofSeconds(3));
    copy.heard.clear();
    chunk.blocks.set(0, new byte[LENGTH], 0, LENGTH);
    assertThat(bytesSentIn(5)).isLessThan(50);
    assertThat(copy.heard).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void theRangesAloneKeepAGamesOwnCopyRightOnABadLine(int seed) {
    restart(seed, builder -> {});
    NetClient client = join();
    Chunk chunk = world.spawn(Chunk.class);
    Chunk copy = await(chunk, client);
    byte[] mesh = new byte[LENGTH];
    copy.blocks.onChange((from, to) -> copy.blocks.get(from, mesh, from, to - from));
    game.network().setFaults(BAD);
    for (int tick = 0; tick < 300; tick++) {
      byte[] edit = new byte[random.nextInt(20) == 0 ? 5_000 : 3];
      random.nextBytes(edit);
      chunk.blocks.set(random.nextInt(LENGTH - edit.length), edit, 0, edit.length);
      game.step();
      assertThat(Arrays.equals(mesh, toArray(copy.blocks))).isTrue();
    }
    heal();
    assertThat(mesh).isEqualTo(toArray(chunk.blocks));
  }

  @Test
  void aHiddenOneComesAndGoesWithItsCondition() {
    NetClient client = join();
    Chunk chunk = world.spawn(Chunk.class, null, it -> it.notes.set(3, (byte) 5));
    Chunk copy = await(chunk, client);
    assertThat(copy.notes.get(3)).isZero();
    chunk.setOwner(game.playerOf(client));
    game.runUntil(() -> copy.notes.get(3) == 5);
    chunk.setOwner(null);
    game.runUntil(() -> copy.notes.get(3) == 0);
  }

  @Test
  void onlyTheServerMayEditIt() {
    Chunk copy = await(world.spawn(Chunk.class), join());
    assertThatThrownBy(() -> copy.blocks.set(0, (byte) 1))
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageContaining("blocks");
    assertThat(copy.blocks.get(0)).isZero();
  }

  @Test
  void aBadLengthOrIndexIsRefusedAndChangesNothing() {
    assertThatThrownBy(() -> new NetBytes(-1)).hasMessageContaining("-1");
    NetBytes bytes = new NetBytes(2);
    assertThatThrownBy(() -> bytes.set(1, new byte[] {1, 1}, 0, 2))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(toArray(bytes)).containsExactly(0, 0);
  }
}
