package dev.ghostline.examples.cards;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;

/** What all the players at one table see. It is also the group that keeps the others out. */
@NetClass
class Table extends Actor {
  static final int SEATS = 4;
  static final int TRICKS = 5;
  static final int NOBODY = -1;

  @Replicated String name = "";
  @Replicated int turn = NOBODY;
  @Replicated int winner = NOBODY;
  @Replicated int[] tricksTaken = new int[SEATS];

  /** The ranks that lie face up, in the order of play. */
  @Replicated final NetList<Integer> trick = new NetList<>();

  // The rest is the server's alone.
  private final List<Seat> seats = new ArrayList<>();

  Table() {
    setGroup(this);
  }

  boolean isFull() {
    return seats.size() == SEATS;
  }

  void seat(PlayerController player) {
    player.joinGroup(this);
    seats.add(
        world()
            .spawn(
                Seat.class,
                player,
                seat -> {
                  seat.table = this;
                  seat.number = seats.size();
                  seat.setGroup(this);
                }));
    if (isFull()) {
      deal();
    }
  }

  private void deal() {
    Random random = world().service(Random.class);
    List<Card> deck = new ArrayList<>();
    for (int i = 0; i < 52; i++) {
      deck.add(new Card(new UUID(random.nextLong(), random.nextLong()), 2 + i % 13));
    }
    Collections.shuffle(deck, random);
    for (Seat seat : seats) {
      seat.hand.addAll(deck.subList(seat.number * TRICKS, (seat.number + 1) * TRICKS));
    }
    turn = 0;
  }

  void lay(Card card) {
    trick.add(card.rank());
    turn = (turn + 1) % SEATS;
    if (trick.size() < SEATS) {
      return;
    }
    turn = (turn + trick.indexOf(Collections.max(trick))) % SEATS;
    tricksTaken[turn]++;
    trick.clear();
    if (IntStream.of(tricksTaken).sum() == TRICKS) {
      finish();
    }
  }

  /** Ends the game as it stands. */
  void finish() {
    if (winner == NOBODY) {
      turn = NOBODY;
      winner =
          IntStream.range(0, SEATS)
              .boxed()
              .max(Comparator.comparingInt(seat -> tricksTaken[seat]))
              .orElseThrow();
      world().service(Ledger.class).record(name, winner);
    }
  }
}
