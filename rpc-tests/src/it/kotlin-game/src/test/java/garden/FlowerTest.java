package garden;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.testing.SimulatedGame;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlowerTest {
  @Test
  void callsPropertiesAndNullsCross() {
    try (SimulatedGame game = new SimulatedGame(Schema.of(Flower.class))) {
      NetClient client = game.join();
      Flower flower = game.server().world().spawn(Flower.class, game.playerOf(client));
      game.runUntil(() -> game.copyOf(flower, client) != null);
      Flower copy = game.copyOf(flower, client);

      copy.serverWater(2, null);

      game.runUntil(() -> copy.getHeard().size() == 2);
      assertEquals(List.of("grew from 1 to 3", "thanks, null, from [bee]"), copy.getHeard());
    }
  }
}
