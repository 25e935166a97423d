package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of reliable calls that are under way when a connection ends. */
class ClosingTest {
  private SimulatedGame game;
  private NetClient client;
  private Chatter chatter;
  private Chatter copy;

  private void start(Limits.Builder limits) {
    game = Herald.game(limits);
    client = Herald.join(game);
    chatter = Chatter.spawnFor(game, client);
    copy = game.copyOf(chatter, client);
  }

  @AfterEach
  void close() {
    game.close();
  }

  private NetEndpoint sendFrom(boolean server, int bytes) {
    if (server) {
      chatter.clientDownload(new byte[bytes]);
    } else {
      copy.serverUpload(new byte[bytes]);
    }
    return server ? game.server() : client;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCallThatACloseCutsOffIsCounted(boolean server) {
    start(Limits.builder());
    NetEndpoint sender = sendFrom(server, 30_000);

    sender.close();
    game.run(Duration.ofSeconds(1));

    assertThat((server ? copy : chatter).blockSizes).isEmpty();
    assertThat(sender.stats().drops()).isEqualTo(Map.of(DropCause.UNDELIVERED, 1L));
  }

  @ParameterizedTest
  @CsvSource({"false, 3000", "true, 3000", "false, 100000", "true, 500000"})
  void closingWhenDeliveredWaitsOnALossyLine(boolean server, int bytes) {
    start(Limits.builder());
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(50)).withLoss(0.2));
    NetEndpoint sender = sendFrom(server, bytes);

    CompletableFuture<Boolean> arrived = sender.closeWhenDelivered(Duration.ofSeconds(30));
    assertThat(sender.isClosed()).isFalse();
    game.runUntil(arrived::isDone, Duration.ofSeconds(20));

    assertThat(arrived).isCompletedWithValue(true);
    assertThat(sender.isClosed()).isTrue();
    assertThat((server ? copy : chatter).blockSizes).containsExactly(bytes);
    assertThat(sender.stats().dropped()).isZero();
    assertThat(sender.closeWhenDelivered(Duration.ZERO)).isCompletedWithValue(true);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onADeadLineItClosesWhenTheTimeIsUpAndSaysSo(boolean server) {
    start(Limits.builder());
    game.network().setFaults(LinkFaults.NONE.withLoss(1));
    NetEndpoint sender = sendFrom(server, 10);

    CompletableFuture<Boolean> arrived = sender.closeWhenDelivered(Duration.ofSeconds(2));

    assertThat(game.runUntil(sender::isClosed))
        .isBetween(Duration.ofMillis(2000), Duration.ofMillis(2100));
    assertThat(arrived).isCompletedWithValue(false);
    assertThat(sender.stats().dropped(DropCause.UNDELIVERED)).isOne();
  }

  @Test
  void aPlayerWhoLeavesMeanwhileEndsTheWaitAtOnce() {
    start(Limits.builder());
    CompletableFuture<Boolean> arrived =
        sendFrom(true, 500_000).closeWhenDelivered(ChronoUnit.FOREVER.getDuration());
    client.close();

    game.runUntil(arrived::isDone, Duration.ofSeconds(1));

    assertThat(arrived).isCompletedWithValue(false);
  }

  @Test
  void laterCallsDoNotKeepItOpen() {
    start(Limits.builder());
    CompletableFuture<Boolean> arrived = game.server().closeWhenDelivered(Duration.ofMinutes(1));
    chatter.every(0.01, () -> chatter.clientSay(1));

    game.runUntil(arrived::isDone, Duration.ofSeconds(1));

    assertThat(arrived).isCompletedWithValue(true);
    assertThat(copy.heard).isNotEmpty();
  }

  @Test
  void nobodyJoinsAServerThatIsClosing() {
    start(Limits.builder().bytesPerSecond(20_000));
    CompletableFuture<Boolean> arrived =
        sendFrom(true, 100_000).closeWhenDelivered(Duration.ofMinutes(1));
    NetClient late = Herald.connect(game, Limits.builder());

    game.runUntil(() -> late.isClosed() || late.isConnected());

    assertThat(late.disconnectReason().kind()).isEqualTo(Kind.SERVER_SHUTDOWN);
    assertThat(arrived).isNotDone();
  }

  @Test
  void callsOverTheServersBudgetStillRunAfterTheGoodbye() {
    start(Limits.builder().callsPerTick(2));
    List<Integer> heardAtLeave = new ArrayList<>();
    game.server().onLeave((player, reason) -> heardAtLeave.addAll(chatter.heard));
    Chatter.upTo(200).forEach(copy::serverSay);

    CompletableFuture<Boolean> arrived = client.closeWhenDelivered(Duration.ofSeconds(5));
    game.runUntil(() -> game.server().players().isEmpty(), Duration.ofSeconds(3));

    assertThat(arrived).isCompletedWithValue(true);
    assertThat(heardAtLeave).isEqualTo(Chatter.upTo(200));
  }

  @ParameterizedTest
  @CsvSource({"30, true", "1, false"})
  void aClosingServerRunsTheCallsOfAPlayerWhoLeftWhileItHasTime(int seconds, boolean allRun) {
    start(Limits.builder().callsPerTick(1));
    Chatter.upTo(300).forEach(copy::serverSay);
    game.runUntil(client.closeWhenDelivered(Duration.ofSeconds(5))::isDone);
    game.run(Duration.ofMillis(200));

    game.runUntil(game.server().closeWhenDelivered(Duration.ofSeconds(seconds))::isDone);

    assertThat(chatter.heard.size() == 300).isEqualTo(allRun);
    assertThat(game.server().stats().dropped(DropCause.UNDELIVERED))
        .isEqualTo(300 - chatter.heard.size());
  }

  @Test
  void callsThatWaitAtTheServerAreCountedThereAfterAKick() {
    start(Limits.builder().callsPerTick(2));
    Chatter.upTo(200).forEach(copy::serverSay);
    game.run(Duration.ofMillis(500));

    game.playerOf(client).kick();
    game.runUntil(client::isClosed);

    assertThat(game.server().stats().dropped(DropCause.UNDELIVERED))
        .isPositive()
        .isEqualTo(200 - chatter.heard.size());
    assertThat(client.stats().dropped()).isZero();
  }
}
