package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits on sizes and backlogs. An array's length takes two or three of a call's bytes. */
class SizeAndPressureTest {
  private static final int MIB = 1 << 20;

  private static SimulatedGame gameWith(Limits.Builder limits) {
    return Chatter.game(server -> server.limits(limits.build()));
  }

  @Test
  void aPathThatDropsDatagramsOver1200BytesCarriesTheLargestCalls() {
    try (SimulatedGame game = gameWith(Limits.builder())) {
      game.network().setFaults(LinkFaults.NONE.withMaxDatagram(1200));
      Traffic traffic = new Traffic(game);
      NetClient client = game.join();
      Chatter chatter = Chatter.spawnFor(game, client);
      Chatter copy = game.copyOf(chatter, client);
      chatter.clientDownload(new byte[MIB - 3]);
      copy.serverUpload(new byte[128 * 1024 - 3]);
      game.runUntil(() -> !chatter.blockSizes.isEmpty() && !copy.blockSizes.isEmpty());

      assertThat(traffic.sent).allMatch(sent -> sent.bytes().length <= 1200);
      assertThatThrownBy(() -> chatter.clientDownload(new byte[MIB - 2]))
          .hasMessageContaining("over the limit of 1048576");
      assertThatThrownBy(() -> copy.serverUpload(new byte[128 * 1024 - 2]))
          .hasMessageContaining("over the limit of 131072");
    }
  }

  @Test
  void theLargestUnreliableCallWorksFromTheFirstTickAndOneByteMoreThrows() {
    try (SimulatedGame game = gameWith(Limits.builder())) {
      game.server()
          .onJoin(
              player ->
                  game.server().world().spawn(Chatter.class, player).clientWhisper(new byte[998]));
      NetClient client = game.connect();
      client.world().onSpawn(Chatter.class, copy -> copy.serverWhisper(new byte[998]));
      game.run(Duration.ofSeconds(1));
      Chatter chatter = game.server().world().actors(Chatter.class).get(0);
      Chatter copy = game.copyOf(chatter, client);

      assertThat(chatter.blockSizes).containsExactly(998);
      assertThat(copy.blockSizes).containsExactly(998);
      assertThatThrownBy(() -> chatter.clientWhisper(new byte[999])).hasMessageContaining("1000");
      assertThatThrownBy(() -> copy.serverWhisper(new byte[999])).hasMessageContaining("1000");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withDifferentLimitsTheSmallerOnesHold(boolean serverIsSmaller) {
    Limits.Builder small =
        Limits.builder().datagramBytes(508).serverMessageBytes(2000).clientMessageBytes(2000);
    try (SimulatedGame game = gameWith(serverIsSmaller ? small : Limits.builder())) {
      Traffic traffic = new Traffic(game);
      NetClient.Builder builder =
          Chatter.client()
              .login(new byte[4096])
              .limits(serverIsSmaller ? Limits.DEFAULT : small.build());
      NetClient client = game.awaitJoin(game.connect(builder, game.network().open()));
      Chatter chatter = Chatter.spawnFor(game, client);
      Chatter copy = game.copyOf(chatter, client);

      sendTheLargestAndOneMore(copy::serverUpload, 2000, true);
      sendTheLargestAndOneMore(chatter::clientDownload, 2000, serverIsSmaller);
      game.run(Duration.ofSeconds(1));
      sendTheLargestAndOneMore(copy::serverWhisper, 348, true);
      sendTheLargestAndOneMore(chatter::clientWhisper, 348, serverIsSmaller);
      game.run(Duration.ofSeconds(1));

      assertThat(game.server().stats().dropped(DropCause.TOO_LARGE))
          .isEqualTo(serverIsSmaller ? 0 : 2);

      assertThat(chatter.blockSizes).containsExactly(1998, 346);
      assertThat(copy.blockSizes).containsExactly(1998, 346);
      assertThat(traffic.sent).allMatch(sent -> sent.bytes().length <= 508);
    }
  }

  @Test
  void aPeerThatStopsAcknowledgingIsClosedAloneAndItsBacklogFreed() {
    try (SimulatedGame game = gameWith(Limits.builder().serverBacklogBytes(10 * MIB))) {
      List<Kind> leaves = new ArrayList<>();
      game.server().onLeave((player, reason) -> leaves.add(reason.kind()));
      NetClient healthy = game.join();
      // The server's own limit would close the second one sooner, were the first one's still held.
      for (int round = 0; round < 2; round++) {
        NetClient deaf = game.join();
        Chatter chatter = Chatter.spawnFor(game, deaf);
        game.setStalled(deaf, true);
        int calls = 0;
        for (; !chatter.isDestroyed(); calls++) {
          chatter.clientDownload(new byte[MIB / 2]);
          game.step();
        }
        game.setStalled(deaf, false);
        game.runUntil(deaf::isClosed);

        assertThat(calls).isBetween(16, 17);
        assertThat(deaf.disconnectReason().kind()).isEqualTo(Kind.BACKLOG_OVERFLOW);
      }
      assertThat(leaves).containsExactly(Kind.BACKLOG_OVERFLOW, Kind.BACKLOG_OVERFLOW);
      assertThat(healthy.isConnected()).isTrue();
    }
  }

  @Test
  void overTheServersBacklogTheLargestGoesFirst() {
    try (SimulatedGame game = gameWith(Limits.builder().serverBacklogBytes(MIB))) {
      NetClient large = game.join();
      NetClient small = game.join();
      Chatter toLarge = Chatter.spawnFor(game, large);
      Chatter toSmall = Chatter.spawnFor(game, small);
      toLarge.clientDownload(new byte[700_000]);
      toSmall.clientDownload(new byte[400_000]);
      game.runUntil(() -> !game.copyOf(toSmall, small).blockSizes.isEmpty());

      assertThat(large.disconnectReason().kind()).isEqualTo(Kind.BACKLOG_OVERFLOW);
    }
  }

  @Test
  void fiveThousandCallsInOneTickArriveInOrderOnABadLine() {
    try (SimulatedGame game = gameWith(Limits.builder())) {
      game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(150)).withLoss(0.1));
      NetClient client = game.join();
      Chatter chatter = Chatter.spawnFor(game, client);
      Chatter copy = game.copyOf(chatter, client);
      for (int i = 0; i < 5000; i++) {
        chatter.clientSay(i);
        copy.serverSay(i);
      }
      game.run(Duration.ofSeconds(6));

      assertThat(chatter.heard).isEqualTo(Chatter.upTo(5000));
      assertThat(copy.heard).isEqualTo(Chatter.upTo(5000));
    }
  }

  @Test
  void pastTheCallsOfATickReliableOnesWaitAndUnreliableOnesAreDropped() {
    try (SimulatedGame game = gameWith(Limits.builder().callsPerTick(10))) {
      NetClient client = game.join();
      Chatter chatter = Chatter.spawnFor(game, client);
      Chatter copy = game.copyOf(chatter, client);
      Chatter.upTo(25).forEach(copy::serverSay);
      copy.serverWhisper(new byte[0]);
      game.step();
      for (int ran : new int[] {10, 20, 25}) {
        game.step();
        assertThat(chatter.heard).isEqualTo(Chatter.upTo(ran));
      }

      assertThat(game.server().stats().dropped(DropCause.RATE_LIMITED)).isEqualTo(1);
    }
  }

  @Test
  void flowControlLeavesWhatTheServerCannotRunWithTheClient() {
    try (SimulatedGame game = gameWith(Limits.builder().callsPerTick(1))) {
      NetClient client = game.join();
      Chatter chatter = Chatter.spawnFor(game, client);
      for (int i = 0; i < 2000; i++) {
        game.copyOf(chatter, client).serverUpload(new byte[1000]);
      }
      game.run(Duration.ofSeconds(5));
      long held = game.server().stats().bytesReceived() - 1000L * chatter.blockSizes.size();

      assertThat(held).as("with headers").isBetween(200_000L, 256 * 1024 + 50_000L);
      game.runUntil(() -> chatter.blockSizes.size() == 2000);
    }
  }

  private static void sendTheLargestAndOneMore(Consumer<byte[]> call, int limit, boolean throwing) {
    call.accept(new byte[limit - 2]);
    if (throwing) {
      assertThatThrownBy(() -> call.accept(new byte[limit - 1])).hasMessageContaining("" + limit);
    } else {
      call.accept(new byte[limit - 1]);
    }
  }
}
