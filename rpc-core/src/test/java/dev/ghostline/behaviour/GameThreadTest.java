package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GameThreadTest {
  @NetClass
  abstract static class Radio extends Actor {
    @NetMulticast(reliable = true)
    abstract void multicastSay(String text);

    @Replicated
    abstract int volume();

    abstract void setVolume(int volume);

    void multicastSay_Implementation(String text) {
      Journal.note(this, text);
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Radio.class);
  private final Radio radio = two.spawn(Radio.class, null);

  /** Returns what the action threw on a thread named "loader", or null. */
  private static Throwable elsewhere(Runnable action) {
    return CompletableFuture.supplyAsync(
            () -> catchThrowable(action::run), task -> new Thread(task, "loader").start())
        .join();
  }

  @Test
  void aCallFromAnotherThreadThrowsNamingBothAndLeavesNothingBehind() {
    assertThat(elsewhere(() -> radio.multicastSay("stray")))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("loader", Thread.currentThread().getName(), "execute");
    radio.multicastSay("clear");

    assertThat(two.settle()).containsExactly("server clear", "ann clear", "bob clear");
  }

  @Test
  void soDoesEveryOtherChange() {
    List<Runnable> changes =
        List.of(
            () -> two.world.spawn(Radio.class),
            () -> radio.setOwner(two.annPlayer),
            () -> radio.setVolume(11),
            () -> radio.setGroup("hidden"),
            () -> radio.setDormant(true),
            () -> radio.after(0, radio::destroy),
            () -> two.annPlayer.possess(radio),
            radio::destroy,
            two.annPlayer::kick,
            two.server::tick,
            two.server::close);

    assertThat(changes)
        .allSatisfy(change -> assertThat(elsewhere(change)).hasMessageContaining("loader"));
    two.settle();
    assertThat(two.ann.world().actors(Radio.class)).hasSize(1);
    assertThat(radio.volume()).isZero();
    assertThat(radio.owner()).isNull();
    assertThat(radio.isDormant()).isFalse();
  }

  @Test
  void executeIsTheWayInUntilTheEndpointCloses() {
    assertThat(elsewhere(() -> two.server.execute(() -> radio.multicastSay("queued")))).isNull();
    assertThat(two.settle()).containsExactly("server queued", "ann queued", "bob queued");

    two.server.close();
    assertThatThrownBy(() -> two.server.execute(() -> {}))
        .isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void theOwnerMayHandOver() {
    two.server.handOver();

    assertThat(
            elsewhere(
                () -> {
                  two.server.tick();
                  radio.multicastSay("loaded");
                  two.server.handOver();
                }))
        .isNull();
    assertThat(two.settle()).contains("bob loaded");
  }
}
