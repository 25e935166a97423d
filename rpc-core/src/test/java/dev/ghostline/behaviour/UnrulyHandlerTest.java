package dev.ghostline.behaviour;

import static dev.ghostline.behaviour.TwoPlayers.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hooks that close, kick, destroy, spawn or throw in the middle of the engine's work. */
class UnrulyHandlerTest {
  @NetClass
  abstract static class Button extends Actor {
    @Replicated String name = "";
    IntConsumer onPress = n -> {};
    Runnable onEnd = () -> {};

    @Server(reliable = true, withValidation = false)
    abstract void serverPress(int n);

    @NetMulticast(reliable = true)
    abstract void multicastPress(int n, byte[] padding);

    void serverPress_Implementation(int n) {
      Journal.note(this, "press " + n);
      onPress.accept(n);
    }

    void multicastPress_Implementation(int n, byte[] padding) {
      serverPress_Implementation(n);
    }

    @Override
    protected void beginPlay() {
      Journal.note(this, "begin " + name);
    }

    @Override
    protected void endPlay(EndReason reason) {
      Journal.note(this, "end " + name);
      onEnd.run();
    }
  }

  private static final byte[] NONE = {};

  @RegisterExtension
  final TwoPlayers two =
      new TwoPlayers(
          Schema.of(Button.class),
          builder ->
              builder.limits(
                  Limits.builder().serverMessageBytes(20_000).backlogBytes(100_000).build()));

  private final Button button = two.spawn(Button.class, two.annPlayer);
  private final List<DisconnectReason.Kind> reasons = new ArrayList<>();

  @Test
  void aHandlerThatClosesTheServerStopsTheCallsBehindIt() {
    two.server.onLeave((player, reason) -> reasons.add(reason.kind()));
    button.onPress = n -> two.server.close();

    two.atAnn(button).serverPress(1);
    two.atAnn(button).serverPress(2);

    assertThat(on("server", two.settle())).containsExactly("press 1", "end ");
    assertThat(reasons)
        .containsExactly(
            DisconnectReason.Kind.SERVER_SHUTDOWN, DisconnectReason.Kind.SERVER_SHUTDOWN);
    assertThat(two.bob.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.SERVER_SHUTDOWN);
  }

  @Test
  void aHandlerThatClosesItsClientStopsTheCallsBehindIt() {
    two.bob.onDisconnect(reason -> reasons.add(reason.kind()));
    two.atBob(button).onPress =
        n -> {
          two.bob.close();
          two.bob.close();
        };

    button.multicastPress(1, NONE);
    button.multicastPress(2, NONE);

    assertThat(on("bob", two.settle())).containsExactly("press 1", "end ");
    assertThat(reasons).containsExactly(DisconnectReason.Kind.LEFT);
  }

  @Test
  void aHandlerThatThrowsIsReportedAndTheCallsBehindItRun() {
    button.onPress =
        n -> {
          throw new IllegalStateException("jammed " + n);
        };
    two.atAnn(button).serverPress(1);
    two.atAnn(button).serverPress(2);

    assertThat(two.game.takeErrors(two::settle))
        .extracting(Throwable::getMessage)
        .containsExactly("jammed 1", "jammed 2");
    assertThat(two.ann.isConnected()).isTrue();
  }

  @Test
  void aHandlerThatKicksItsCallerStopsTheirCalls() {
    button.onPress = n -> two.annPlayer.kick();
    two.atAnn(button).serverPress(1);
    two.atAnn(button).serverPress(2);

    assertThat(on("server", two.settle())).containsExactly("press 1", "end ");
  }

  @Test
  void kickingTheSecondOfThreeDuringAMulticastSparesTheOthers() {
    two.join("cat");
    two.settle();
    button.onPress = n -> two.bobPlayer.kick();

    button.multicastPress(1, NONE);
    button.multicastPress(2, NONE);
    List<String> lines = two.settle();

    assertThat(on("ann", lines)).containsExactly("press 1", "press 2").isEqualTo(on("cat", lines));
    assertThat(on("bob", lines)).containsExactly("press 1", "end ");
  }

  @Test
  void anOverflowOfTheSecondOfThreeDuringAMulticastSparesTheOthers() {
    two.join("cat");
    two.settle();
    two.server.onLeave((player, reason) -> reasons.add(reason.kind()));
    two.game
        .network()
        .setFaults(
            two.game.transportOf(two.bob),
            two.game.transportOf(two.server),
            LinkFaults.NONE.withLoss(1));

    for (int n = 0; n < 12; n++) {
      button.multicastPress(n, new byte[10_000]);
      two.game.run(Duration.ofMillis(200));
    }
    List<String> lines = two.settle();

    assertThat(reasons).containsExactly(DisconnectReason.Kind.BACKLOG_OVERFLOW);
    assertThat(on("ann", lines)).hasSize(12).isEqualTo(on("cat", lines));
  }

  @Test
  void endPlayMayDestroyItselfAndAnotherAndSpawnAThird() {
    Button first = two.world.spawn(Button.class, null, made -> made.name = "first");
    Button second = two.world.spawn(Button.class, null, made -> made.name = "second");
    two.settle();
    second.onEnd = first::destroy;
    first.onEnd =
        () -> {
          first.destroy();
          second.destroy();
          two.world.spawn(Button.class, null, made -> made.name = "third");
          first.multicastPress(1, NONE);
        };

    first.destroy();
    List<String> lines = two.settle();

    for (String side : List.of("server", "ann", "bob")) {
      assertThat(on(side, lines))
          .as(side)
          .containsExactlyInAnyOrder("end first", "end second", "begin third", "press 1");
    }
    assertThat(on("bob", lines)).containsSubsequence("end second", "press 1", "end first");
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, -1, 0, 1, 2})
  void kickTimeoutAndShutdownTogetherMakeOneLeave(int ticksFromTimeout) {
    List<PlayerController> left = new ArrayList<>();
    two.server.onLeave(
        (player, reason) -> {
          left.add(player);
          player.kick();
        });
    two.atAnn(button).serverPress(1);
    two.game.step();
    two.game
        .network()
        .setFaults(
            two.game.transportOf(two.ann),
            two.game.transportOf(two.server),
            LinkFaults.NONE.withLoss(1));
    for (int tick = 0; tick < 600 + ticksFromTimeout; tick++) {
      two.game.step();
    }

    two.server.execute(
        () -> {
          two.annPlayer.kick();
          two.server.close();
        });
    two.settle();

    assertThat(left).containsExactlyInAnyOrder(two.annPlayer, two.bobPlayer);
  }
}
