package dev.ghostline.builds;

import static dev.ghostline.builds.MixedMatch.connect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.net.SchemaMismatch;
import dev.ghostline.net.SchemaMismatch.Outdated;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a client hears whose build the server does not accept. */
class TurnedAwayTest {
  private static NetClient meet(Schema server, NetClient.Builder client) {
    try (SimulatedGame game =
        new SimulatedGame(
            new SimulatedNetwork(1),
            server,
            settings -> settings.mismatchMessage("See example.org/update."))) {
      NetClient refused = connect(game, client);
      game.runUntil(refused::isClosed);
      assertThat(refused.disconnectReason().kind())
          .isEqualTo(DisconnectReason.Kind.SCHEMA_MISMATCH);
      return refused;
    }
  }

  @Test
  void anOlderOneGetsTheGamesWordsAndTheDifferences() {
    NetClient client = meet(Summer.SCHEMA, NetClient.builder(Spring.SCHEMA));

    assertThat(client.schemaMismatch())
        .isEqualTo(
            new SchemaMismatch(
                "See example.org/update.",
                Outdated.CLIENT,
                "1.10",
                List.of(
                    "dev.ghostline.builds.Summer$Aura is in the server's schema only",
                    "dev.ghostline.builds.Summer$Dragon is in the server's schema only",
                    "game.Hero differs between server and client",
                    "game.Statue is in the client's schema only")));
    assertThat(client.disconnectReason().message())
        .startsWith(
            "See example.org/update. The client must update: the server has version 1.10, and the"
                + " client 1.9.")
        .contains("game.Hero differs");
  }

  @Test
  void aNewerOneIsToldThatTheServerMustUpdate() {
    NetClient client = meet(Spring.SCHEMA, NetClient.builder(Summer.SCHEMA));

    assertThat(client.schemaMismatch().outdated()).isEqualTo(Outdated.SERVER);
    assertThat(client.disconnectReason().message()).contains("The server must update");
  }

  @ParameterizedTest
  @CsvSource({
    "2, 1.99, CLIENT",
    "1.2, 1.2.1, SERVER",
    "1.2.0-beta, 1.2, UNKNOWN",
    "20261231, 7, CLIENT"
  })
  void versionsCompareByTheirNumbers(String server, String client, Outdated outdated) {
    NetClient refused =
        meet(
            Summer.SCHEMA.withVersion(server),
            NetClient.builder(Spring.SCHEMA.withVersion(client)));

    assertThat(refused.schemaMismatch().outdated()).isEqualTo(outdated);
  }

  @Test
  void withoutAVersionNobodyIsBlamed() {
    assertThat(meet(Summer.SCHEMA, NetClient.builder(Schema.of())).schemaMismatch().outdated())
        .isEqualTo(Outdated.UNKNOWN);
    assertThatThrownBy(() -> Schema.of().withVersion("spring"))
        .hasMessageContaining("unlike \"spring\"");
  }

  @Test
  void aListOverTheClientsLimitStillBringsTheWords() {
    Schema server = Summer.SCHEMA;
    List<String> mods = IntStream.range(0, 40).mapToObj(i -> "m".repeat(60) + i).toList();
    for (String mod : mods) {
      server = server.withMod(mod);
    }
    Consumer<NetServer.Builder> settings =
        builder -> mods.forEach(builder.mismatchMessage("Sorry.")::requireMod);
    try (SimulatedGame game = new SimulatedGame(new SimulatedNetwork(1), server, settings)) {
      NetClient client =
          connect(
              game,
              NetClient.builder(Spring.SCHEMA)
                  .limits(Limits.builder().serverMessageBytes(1024).build()));
      game.runUntil(client::isClosed);

      assertThat(client.disconnectReason().message())
          .startsWith("Sorry.")
          .endsWith("over the limit on a message");
    }
  }

  @Test
  void aServerThatTakesOnlyItsOwnBuildIsNotSentTheLogin() {
    try (SimulatedGame game =
        new SimulatedGame(new SimulatedNetwork(1), Summer.SCHEMA, NetServer.Builder::plaintext)) {
      List<Integer> sizes = new ArrayList<>();
      game.network()
          .setTap(
              (from, to, datagram) ->
                  !to.equals(game.server().localAddress()) || sizes.add(datagram.length));
      NetClient client =
          connect(game, NetClient.builder(Spring.SCHEMA).plaintext().login(new byte[1000]));
      game.runUntil(client::isClosed);

      assertThat(sizes).isNotEmpty().allMatch(size -> size < 1000);
    }
  }
}
