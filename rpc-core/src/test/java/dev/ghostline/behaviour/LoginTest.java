package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.Login;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.Limits;
import dev.ghostline.net.ServerKey;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedTransport;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The preLogin hook, and how a client hears that it is not wanted. */
class LoginTest {
  @Test
  void aLastCheckRefusesBeforeThereIsAController() {
    try (SimulatedGame game =
        Chatter.game(
            server ->
                server.preLogin(
                    login ->
                        CompletableFuture.completedFuture(
                            Admission.admit().withIdentity(login.text()))))) {
      List<String> joined = new ArrayList<>();
      game.server()
          .onJoin(player -> joined.add(player.identity() + player.admittedWith(Integer.class)));
      game.server()
          .checkAdmission(
              admitted ->
                  admitted.identity().equals("eve") ? Admission.refuse("banned") : admitted);
      game.server()
          .checkAdmission(admitted -> admitted.withValue(12 / admitted.identity().length()));
      NetClient.Builder builder = Chatter.client().login("ada");

      NetClient banned = game.connect(builder.copy().login("eve"), game.network().open());
      NetClient nameless = game.connect(builder.copy().login(""), game.network().open());
      NetClient honest = game.connect(builder, game.network().open());
      List<Throwable> errors =
          game.takeErrors(
              () ->
                  game.runUntil(
                      () -> banned.isClosed() && nameless.isClosed() && honest.isConnected()));

      assertThat(joined).containsExactly("ada4");
      assertThat(banned.disconnectReason())
          .isEqualTo(new DisconnectReason(DisconnectReason.Kind.REFUSED, "banned"));
      assertThat(nameless.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.REFUSED);
      assertThat(errors).singleElement().isInstanceOf(ArithmeticException.class);
    }
  }

  @NetClass
  abstract static class Extra extends Actor {}

  @Test
  void theHookSeesTheLoginAndTheControllerKeepsItsValue() {
    String longest = "x".repeat(4096);
    try (SimulatedGame game =
        Chatter.game(
            server ->
                server.preLogin(
                    login -> CompletableFuture.completedFuture(Admission.admit(login))))) {
      SimulatedTransport transport = game.network().open();
      NetClient client = game.awaitJoin(game.connect(Chatter.client().login(longest), transport));
      Login login = game.playerOf(client).admittedWith(Login.class);

      assertThat(login.text()).isEqualTo(longest);
      assertThat(login.address()).isEqualTo(transport.localAddress());
      assertThat(login.isLocal()).isFalse();
    }
  }

  @Test
  void theHookMayAnswerLaterFromAnotherThread() {
    CompletableFuture<Admission> answer = new CompletableFuture<>();
    try (SimulatedGame game = Chatter.game(server -> server.preLogin(login -> answer))) {
      NetClient client = game.connect();
      game.run(Duration.ofSeconds(8));
      assertThat(game.server().players()).isEmpty();

      CompletableFuture.runAsync(() -> answer.complete(Admission.admit(7))).join();

      assertThat(game.playerOf(game.awaitJoin(client)).admittedWith(Integer.class)).isEqualTo(7);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAnswerAfterTheClientHasGoneAdmitsNobody(boolean timesOut) {
    CompletableFuture<Admission> answer = new CompletableFuture<>();
    try (SimulatedGame game = Chatter.game(server -> server.preLogin(login -> answer))) {
      NetClient client = game.connect();
      game.run(Duration.ofSeconds(timesOut ? 11 : 1));
      client.close();
      game.step();
      answer.complete(Admission.admit());
      game.run(Duration.ofSeconds(1));

      assertThat(client.disconnectReason().kind()).isEqualTo(timesOut ? Kind.TIMEOUT : Kind.LEFT);
      assertThat(game.server().players()).isEmpty();
    }
  }

  static Stream<Function<Login, CompletionStage<Admission>>> failingHooks() {
    return Stream.of(
        login -> {
          throw new IllegalStateException("database password");
        },
        login -> CompletableFuture.failedFuture(new IllegalStateException("database password")),
        login -> CompletableFuture.completedFuture(null),
        login -> null);
  }

  @ParameterizedTest
  @MethodSource("failingHooks")
  void aHookThatFailsRefusesAndTellsOnlyTheServer(
      Function<Login, CompletionStage<Admission>> hook) {
    try (SimulatedGame game = Chatter.game(server -> server.preLogin(hook))) {
      NetClient client = game.connect();

      assertThat(game.takeErrors(() -> game.runUntil(client::isClosed))).hasSize(1);
      assertThat(client.disconnectReason())
          .isEqualTo(new DisconnectReason(Kind.REFUSED, "the server could not check the login"));
    }
  }

  @Test
  void twoLoginsThatWaitForTheLastPlaceDoNotBothGetIt() {
    CompletableFuture<Admission> answer = new CompletableFuture<>();
    Limits one = Limits.builder().players(1).build();
    try (SimulatedGame game =
        Chatter.game(server -> server.limits(one).preLogin(login -> answer))) {
      NetClient first = game.connect();
      NetClient second = game.connect();
      game.run(Duration.ofSeconds(1));
      answer.complete(Admission.admit());
      game.run(Duration.ofSeconds(1));

      assertThat(first.isConnected()).isNotEqualTo(second.isConnected());
      assertThat(game.server().players()).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SERVER_FULL, all 1 places",
    "VERSION_MISMATCH, protocol version",
    "SCHEMA_MISMATCH, LoginTest$Extra",
    "ENCRYPTION_MISMATCH, plaintext",
    "WRONG_KEY, is pinned",
    "REFUSED, banned",
    "KICKED, afk"
  })
  void eachReasonArrivesPromptlyWhicheverReplyIsLost(Kind kind, String words) {
    for (int lost = 0; lost <= 6; lost++) {
      try (SimulatedGame game = gameThatCauses(kind)) {
        game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(25)));
        NetClient client = game.connect(clientThatCauses(kind), game.network().open());
        SocketAddress address = game.transportOf(client).localAddress();
        Traffic traffic = new Traffic(game);
        int toDrop = lost;
        traffic.drops =
            sent -> {
              if (kind == Kind.VERSION_MISMATCH && sent.bytes()[0] == Traffic.HELLO) {
                sent.bytes()[5] = 1;
              }
              return sent.to().equals(address) && traffic.to(address).size() == toDrop;
            };

        assertThat(game.runUntil(client::isClosed)).isLessThan(Duration.ofSeconds(1));
        assertThat(client.disconnectReason().kind()).isEqualTo(kind);
        assertThat(client.disconnectReason().message()).contains(words);
      }
    }
  }

  private static SimulatedGame gameThatCauses(Kind kind) {
    Admission answer = kind == Kind.REFUSED ? Admission.refuse("banned") : Admission.admit();
    SimulatedGame game =
        Chatter.game(
            server ->
                server
                    .limits(Limits.builder().players(1).build())
                    .preLogin(login -> CompletableFuture.completedFuture(answer)));
    if (kind == Kind.SERVER_FULL) {
      game.join();
    }
    game.server().onJoin(player -> player.kick("afk"));
    return game;
  }

  private static NetClient.Builder clientThatCauses(Kind kind) {
    return switch (kind) {
      case SCHEMA_MISMATCH -> NetClient.builder(Schema.of(Chatter.class, Extra.class));
      case ENCRYPTION_MISMATCH -> Chatter.client().plaintext();
      case WRONG_KEY -> Chatter.client().pin(ServerKey.generate().identity());
      default -> Chatter.client();
    };
  }

  @Test
  void aShutdownReachesTheClientThoughItsFirstPacketsAreLost() {
    try (SimulatedGame game = Chatter.game(server -> {})) {
      NetClient client = game.join();
      Traffic traffic = new Traffic(game);
      traffic.drops = sent -> traffic.sent.size() <= 3;
      game.server().close();
      game.step();

      assertThat(client.disconnectReason().kind()).isEqualTo(Kind.SERVER_SHUTDOWN);
    }
  }
}
