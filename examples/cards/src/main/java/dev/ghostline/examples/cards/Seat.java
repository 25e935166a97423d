package dev.ghostline.examples.cards;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One player's place. The whole table sees the seat, and only its owner the hand. */
@NetClass
abstract class Seat extends Actor {
  enum Verdict {
    PLAYED,
    NOT_YOUR_TURN,
    NOT_YOUR_CARD
  }

  @Replicated @Nullable Table table;
  @Replicated int number;

  @Replicated(condition = Condition.OWNER_ONLY)
  final NetList<Card> hand = new NetList<>();

  /** A wrong move is answered rather than punished, so it needs no validation. */
  @Server(reliable = true, withValidation = false)
  abstract CompletableFuture<Verdict> serverPlay(UUID cardId);

  Verdict serverPlay_Implementation(UUID cardId) {
    if (table == null || table.turn != number) {
      return Verdict.NOT_YOUR_TURN;
    }
    for (int i = 0; i < hand.size(); i++) {
      if (hand.get(i).id().equals(cardId)) {
        table.lay(hand.remove(i));
        return Verdict.PLAYED;
      }
    }
    return Verdict.NOT_YOUR_CARD;
  }

  @Override
  protected void endPlay(EndReason reason) {
    // A player who leaves ends the game.
    if (hasAuthority() && reason == EndReason.DESTROYED && table != null && table.isFull()) {
      table.finish();
    }
  }
}
