package dev.ghostline.examples.cards;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedNetwork;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Plays one game at each of 200 tables, on a simulated network that loses 5% of its packets. For
 * real UDP, pass the room and the bots a {@code NettyTransport} instead.
 */
public final class Cards implements AutoCloseable {
  static final int TABLES = 200;
  private static final Duration FRAME = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  final SimulatedNetwork network = new SimulatedNetwork(1);
  final List<Bot> bots = new ArrayList<>();
  final CardRoom room;

  Cards(NetServer.Builder server, Random shuffler) {
    network.setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(30)).withLoss(0.05));
    room = new CardRoom(server, network.bind(7777), TABLES, shuffler);
  }

  /** Takes no arguments. */
  public static void main(String[] args) {
    try (Cards cards = new Cards(NetServer.builder(CardRoom.SCHEMA), new SecureRandom())) {
      for (int i = 0; i < TABLES * Table.SEATS; i++) {
        cards.addBot(
            NetClient.builder(CardRoom.SCHEMA).pin(cards.room.server.serverIdentity()),
            cards.network.open());
      }
      cards.play();
      cards.room.ledger.winners().entrySet().stream()
          .limit(3)
          .forEach(
              game -> System.out.println(game.getKey() + ": seat " + game.getValue() + " wins"));
      System.out.printf(
          Locale.ROOT,
          "%d tables finished and %d cards were played in %.1f simulated seconds%n",
          cards.room.ledger.winners().size(),
          cards.bots.stream().mapToInt(Bot::cardsPlayed).sum(),
          cards.room.server.world().serverTime());
    }
  }

  Bot addBot(NetClient.Builder client, Transport transport) {
    Bot bot = new Bot(client.connect(transport, room.server.localAddress()));
    bots.add(bot);
    return bot;
  }

  /** The game's own loop. */
  void play() {
    while (!bots.stream()
        .allMatch(bot -> bot.knowsTheWinner() && bot.cardsPlayed() == Table.TRICKS)) {
      if (network.nanoTime() > PATIENCE.toNanos()) {
        throw new IllegalStateException("The games did not end within " + PATIENCE);
      }
      room.frame((float) FRAME.toMillis() / 1000);
      bots.forEach(Bot::frame);
      network.advance(FRAME);
    }
  }

  @Override
  public void close() {
    bots.forEach(bot -> bot.client.close());
    room.server.close();
  }
}
