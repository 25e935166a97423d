package dev.ghostline.examples.raft.rules;

import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedSpawns;
import java.util.List;
import java.util.Random;

/** Sets up a server's world, and lets sailors come and go. */
public final class Voyage {
  public static final int MOST_PLAYERS = 8;
  public static final int STEPS_PER_SECOND = 60;
  public static final int SERVER_TICKS_PER_SECOND = 30;

  public static final Schema SCHEMA =
      Schema.of(
          Raft.class,
          Steering.class,
          DeckPhysics.class,
          Chest.class,
          Crate.class,
          CrateBody.class,
          Sailor.class,
          Bag.class,
          Legs.class,
          SailorBody.class,
          Orders.class,
          Island.class,
          LooseItem.class,
          NetTransform.class,
          PredictedSpawns.class);

  private static final int CRATES = 4;

  private Voyage() {}

  /**
   * Starts a game on a server that admits each player with their name. The seed buries the items.
   */
  public static void start(NetServer server, long seed) {
    World world = server.world();
    Raft raft = world.spawn(Raft.class);
    Chest chest = world.spawn(Chest.class);
    chest.transform.attach(raft.transform, Deck.CHEST.position(), Deck.CHEST.rotation());
    for (int i = 0; i < CRATES; i++) {
      Motion place = Motion.onDeck(i * 1.6f - 2.4f, i % 2 == 0 ? 0.6f : -0.6f);
      world.spawn(Crate.class, null, crate -> crate.body.restore(place));
    }
    Random random = new Random(seed);
    for (int i = 0; i < Sea.ISLANDS.size(); i++) {
      int number = i;
      world.spawn(Island.class, null, island -> island.bury(number, random));
    }
    server.onJoin(Voyage::welcome);
    server.onLeave((player, reason) -> handOn(player, chest));
  }

  private static void welcome(PlayerController player) {
    List<Integer> taken = player.world().actors(Sailor.class).stream().map(Sailor::number).toList();
    int free = 0;
    while (taken.contains(free)) {
      free++;
    }
    int number = free;
    String name = player.admittedWith(String.class);
    player.possess(
        player.world().spawn(Sailor.class, player, sailor -> sailor.enlist(name, number)));
  }

  /** All that a player still owns ends with them, and that must be their sailor alone. */
  private static void handOn(PlayerController player, Chest chest) {
    if (player.pawn() instanceof Sailor sailor) {
      sailor.standUp();
      sailor.emptyInto(chest);
    }
    for (LooseItem loose : player.world().actors(LooseItem.class)) {
      if (loose.owningPlayer() == player) {
        loose.setOwner(null);
      }
    }
  }
}
