package dev.ghostline.examples.cards;

import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.net.Limits;
import dev.ghostline.net.Transport;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The server: it seats each player who joins, and opens a table when the last one is full. */
final class CardRoom {
  static final Schema SCHEMA = Schema.of(Table.class, Seat.class);

  final Ledger ledger = new Ledger();
  final NetServer server;
  private @Nullable Table filling;
  private int opened;

  CardRoom(NetServer.Builder builder, Transport transport, int tables, Random shuffler) {
    server =
        builder
            .limits(Limits.builder().players(tables * Table.SEATS).build())
            .service(Ledger.class, ledger)
            .service(Random.class, shuffler)
            .listen(transport);
    server.onJoin(this::seat);
  }

  private void seat(PlayerController player) {
    if (filling == null || filling.isFull()) {
      filling = server.world().spawn(Table.class);
      filling.name = String.format(Locale.ROOT, "table-%03d", ++opened);
    }
    filling.seat(player);
  }

  /** One frame of the game's own loop, whose work may go between any two of these. */
  void frame(float seconds) {
    server.receive();
    server.tickActors(seconds);
    server.send();
  }
}
