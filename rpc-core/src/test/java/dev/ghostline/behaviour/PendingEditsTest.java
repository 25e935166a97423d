package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import dev.ghostline.net.Limits;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** Edits of a collection that are made while earlier ones are not acknowledged yet. */
class PendingEditsTest extends StateFixture {
  @NetClass
  abstract static class Board extends Actor {
    @Replicated final NetList<String> notes = new NetList<>();

    @NetMulticast(reliable = true)
    abstract void chime();

    void chime_Implementation() {}
  }

  PendingEditsTest() {
    super(Board.class);
  }

  private long bytesOfEditsWithCalls(int notes) {
    restart(0, builder -> {});
    game.network().setFaults(SLOW);
    NetClient client = join();
    Board board = world.spawn(Board.class);
    board.notes.addAll(Collections.nCopies(notes, "a note"));
    Board copy = await(board, client);
    long bytes = 0;
    for (int tick = 0; tick < 120; tick++) {
      board.notes.set(0, "at " + tick);
      board.chime();
      bytes += bytesSentIn(1);
    }
    settle();
    assertThat(copy.notes).isEqualTo(board.notes);
    return bytes;
  }

  @Test
  void aReliableCallDoesNotHaveTheCollectionSentWhole() {
    assertThat(bytesOfEditsWithCalls(100)).isLessThan(2 * bytesOfEditsWithCalls(1));
  }

  @Test
  void aCollectionThatNeverExceededTheLimitDoesNotOnItsWay() {
    restart(0, builder -> builder.limits(Limits.builder().serverMessageBytes(10_000).build()));
    NetClient client = join();
    Board board = world.spawn(Board.class);
    board.notes.addAll(Collections.nCopies(12, "x".repeat(800)));
    Board copy = await(board, client);
    settle();
    board.notes.set(0, "done");
    board.notes.add("y".repeat(800));
    lose(game.server(), client, 1);
    board.notes.set(0, "gone");
    settle();
    assertThat(client.disconnectReason()).isNull();
    assertThat(copy.notes).isEqualTo(board.notes);
  }
}
