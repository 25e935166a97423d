package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DropCause;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What one client may make the server run, and others receive. */
class RateLimitTest {
  @NetClass
  abstract static class Radio extends Actor {
    int chats;
    int bytes;

    @Server(reliable = true, maxPerSecond = 5)
    abstract void serverChat();

    @Server(reliable = true, propagate = true, withValidation = false)
    abstract void serverDraw(byte[] stroke);

    @Server(reliable = false, propagate = true, withValidation = false)
    abstract void serverVoice(byte[] sound);

    void serverChat_Implementation() {
      chats++;
    }

    boolean serverDraw_Implementation(byte[] stroke) {
      bytes += stroke.length;
      return true;
    }

    boolean serverVoice_Implementation(byte[] sound) {
      bytes += sound.length;
      return true;
    }
  }

  private final SimulatedGame game = new SimulatedGame(Schema.of(Radio.class));
  private final NetClient sender = game.join();
  private final NetClient listener = game.join();

  @AfterEach
  void close() {
    game.close();
  }

  private Radio spawnFor(NetClient client) {
    Radio radio = game.server().world().spawn(Radio.class, game.playerOf(client));
    game.run(Duration.ofMillis(200));
    return radio;
  }

  @Test
  void maxPerSecondHoldsForEachPlayerOverAllTheirActors() {
    Radio first = spawnFor(sender);
    Radio second = spawnFor(sender);
    Radio others = spawnFor(listener);
    for (int tick = 0; tick < 240; tick++) {
      game.copyOf(tick % 2 == 0 ? first : second, sender).serverChat();
      if (tick % 12 == 0) {
        game.copyOf(others, listener).serverChat();
      }
      game.step();
    }
    game.step();

    assertThat(first.chats + second.chats).as("a burst of 5, and 5 a second").isBetween(24, 25);
    assertThat(others.chats).isEqualTo(20);
    assertThat(game.server().stats().dropped(DropCause.RATE_LIMITED))
        .isEqualTo(240L - first.chats - second.chats);
    assertThat(sender.isConnected()).isTrue();
  }

  @Test
  void reliableCallsPastThePropagateBudgetWait() {
    Radio radio = spawnFor(sender);
    for (int i = 0; i < 100; i++) {
      game.copyOf(radio, sender).serverDraw(new byte[1000]);
    }
    game.run(Duration.ofSeconds(2));
    assertThat(game.copyOf(radio, listener).bytes).isBetween(40_000, 3 * 16 * 1024);

    game.run(Duration.ofSeconds(4));
    assertThat(game.copyOf(radio, listener).bytes).isEqualTo(100_000);
    assertThat(game.server().stats().dropped()).isZero();
    assertThatThrownBy(() -> game.copyOf(radio, sender).serverDraw(new byte[16 * 1024]))
        .hasMessageContaining("over the limit of 16384");
  }

  @Test
  void unreliableCallsPastThePropagateBudgetAreDropped() {
    Radio radio = spawnFor(sender);
    for (int tick = 0; tick < 240; tick++) {
      game.copyOf(radio, sender).serverVoice(new byte[900]);
      game.step();
    }
    game.step();

    assertThat(game.copyOf(radio, listener).bytes).isBetween(70_000, 5 * 16 * 1024);
    assertThat(game.server().stats().dropped(DropCause.RATE_LIMITED))
        .isEqualTo(240L - radio.bytes / 900);
    assertThat(sender.isConnected()).isTrue();
  }
}
