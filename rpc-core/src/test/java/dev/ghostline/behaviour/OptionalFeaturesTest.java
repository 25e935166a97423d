package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** A later build may add to the handshake, and still play with this one. */
class OptionalFeaturesTest {
  private static final Schema SCHEMA = Schema.of();
  private static final byte WELCOME = 3;

  @Test
  void aServerIgnoresWhatItDoesNotKnowOfALogin() {
    try (SimulatedGame game = new SimulatedGame(SCHEMA)) {
      RawClient client = RawClient.agreed(game);
      client.logInFromTheFuture();
      game.runUntil(() -> game.server().players().size() == 1);
      assertThat(client.goodbye()).isNull();
    }
  }

  @Test
  void aClientIgnoresWhatItDoesNotKnowOfAWelcome() {
    SimulatedNetwork network = new SimulatedNetwork(1);
    network.setTap(
        (from, to, datagram) -> {
          if (datagram[0] != WELCOME) {
            return true;
          }
          // The features are its last byte. Now there are 63 of them, and then more data.
          byte[] later = Arrays.copyOf(datagram, datagram.length + 40);
          Arrays.fill(later, datagram.length - 1, later.length, (byte) 0xFF);
          later[datagram.length + 7] = 0x7F;
          network.inject(from, to, later);
          return false;
        });
    try (SimulatedGame game = new SimulatedGame(network, SCHEMA, NetServer.Builder::plaintext)) {
      NetClient client = game.connect(NetClient.builder(SCHEMA).plaintext(), network.open());
      assertThat(game.awaitJoin(client).isConnected()).isTrue();
    }
  }
}
