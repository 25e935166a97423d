package dev.ghostline.tests.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.testing.SimulatedGame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A server and a client from two compilations of a game meet in the handshake. */
class DifferentBuildsTest {
  private static final String MEMBERS =
      """
      enum Mode { SINGLE, BURST }
      @Replicated Mode mode = Mode.SINGLE;
      @Replicated @Quantized(min = 0, max = 100) int ammo;
      @Client(reliable = true) abstract void hit(short by); void hit_Implementation(short by) {}
      @Client(reliable = true) abstract void jam(); void jam_Implementation() {}
      """;

  @TempDir static Path directory;
  private static Schema original;

  @BeforeAll
  static void buildTheServer() throws Exception {
    original = build(MEMBERS);
  }

  private static Schema build(String members) throws Exception {
    return Schema.of(
        Jar.of(Build.alone().accepts(Sources.gun(members)), directory)
            .load("game.Gun")
            .javaClass());
  }

  private static NetClient connect(SimulatedGame game, String members) throws Exception {
    NetClient client = game.connect(NetClient.builder(build(members)), game.network().open());
    game.runUntil(() -> client.isConnected() || client.isClosed());
    return client;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "enum Mode | @Client(reliable = true) abstract void tap(); void tap_Implementation() {}"
            + " enum Mode",
        "short by | int by",
        "BURST | BURST, AUTO",
        "BURST | AUTO",
        "max = 100 | max = 101",
        "@Client(reliable = true) abstract void jam | @Client(reliable = false) abstract void jam",
        "@Client(reliable = true) abstract void jam | @NetMulticast(reliable = true) abstract void"
            + " jam"
      })
  void oneDifferenceFailsTheHandshakeAndNamesTheClass(String was, String is) throws Exception {
    try (SimulatedGame game = new SimulatedGame(original)) {
      DisconnectReason reason = connect(game, MEMBERS.replace(was, is)).disconnectReason();

      assertThat(reason.kind()).isEqualTo(DisconnectReason.Kind.SCHEMA_MISMATCH);
      assertThat(reason.message()).isEqualTo("game.Gun differs between server and client");
      assertThat(game.server().players()).isEmpty();
    }
  }

  @Test
  void reorderedMembersGetIn() throws Exception {
    List<String> members = new ArrayList<>(MEMBERS.lines().toList());
    Collections.reverse(members);

    try (SimulatedGame game = new SimulatedGame(original)) {
      assertThat(connect(game, String.join("\n", members)).isConnected()).isTrue();
    }
  }
}
