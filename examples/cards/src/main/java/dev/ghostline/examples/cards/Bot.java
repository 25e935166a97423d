package dev.ghostline.examples.cards;

import dev.ghostline.NetClient;
import org.jspecify.annotations.Nullable;

/** A client that plays its first card whenever it is its turn. */
final class Bot {
  final NetClient client;
  private @Nullable Seat seat;
  private boolean awaitingVerdict;
  private int cardsPlayed;

  Bot(NetClient client) {
    this.client = client;
    client
        .world()
        .onSpawn(
            Seat.class,
            spawned -> {
              if (spawned.isLocallyOwned()) {
                seat = spawned;
              }
            });
  }

  void frame() {
    client.receive();
    // The verdict may overtake the state, so wait until the hand shows the last move.
    if (seat != null
        && seat.table != null
        && seat.table.turn == seat.number
        && !awaitingVerdict
        && !seat.hand.isEmpty()
        && seat.hand.size() == Table.TRICKS - cardsPlayed) {
      awaitingVerdict = true;
      var unused =
          seat.serverPlay(seat.hand.get(0).id())
              .whenComplete(
                  (verdict, failure) -> {
                    awaitingVerdict = false;
                    cardsPlayed += verdict == Seat.Verdict.PLAYED ? 1 : 0;
                  });
    }
    client.send();
  }

  int cardsPlayed() {
    return cardsPlayed;
  }

  boolean knowsTheWinner() {
    return seat != null && seat.table != null && seat.table.winner != Table.NOBODY;
  }
}
