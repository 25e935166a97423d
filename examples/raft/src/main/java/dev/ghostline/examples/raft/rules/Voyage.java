package dev.ghostline.examples.raft.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Admission;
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
          Whirlpool.class,
          NetTransform.class,
          PredictedSpawns.class);

  private static final int CRATES = 4;

  private Voyage() {}

  /**
   * Starts a game on a server that admits each player with their name. The seed buries the items,
   * unless the world has been restored.
   */
  public static void start(NetServer server, long seed) {
    if (Raft.of(server.world()) == null) {
      setUp(server.world(), seed);
    }
    // A second login of one identity would replace the first, and anyone may pick any name.
    server.checkAdmission(
        admission ->
            server.world().actors(Sailor.class).stream()
                    .anyMatch(sailor -> sailor.name().equals(admission.identity()))
                ? Admission.refuse(
                    "That name is aboard already: pick another (--name on a desktop)")
                : admission);
    server.onJoin(Voyage::welcome);
    // Else nobody could take the helm from one who is cut off.
    server.onAway(
        (player, reason) -> {
          if (player.pawn() instanceof Sailor sailor) {
            sailor.standUp();
          }
        });
    server.onLeave((player, reason) -> handOn(player));
  }

  private static void setUp(World world, long seed) {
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
  }

  private static void welcome(PlayerController player) {
    List<Integer> taken =
        player.world().actors(Sailor.class).stream()
            .filter(sailor -> sailor != player.pawn())
            .map(Sailor::number)
            .toList();
    int free = 0;
    while (taken.contains(free)) {
      free++;
    }
    int number = free;
    if (player.pawn() instanceof Sailor returned) {
      returned.rejoin(number);
      return;
    }
    String name = player.admittedWith(String.class);
    player.possess(
        player.world().spawn(Sailor.class, player, sailor -> sailor.enlist(name, number)));
  }

  /** Only a player with an identity is saved, and so keeps their bag. */
  private static void handOn(PlayerController player) {
    if (player.pawn() instanceof Sailor sailor) {
      sailor.standUp();
      if (player.identity() == null) {
        sailor.emptyInto(requireNonNull(Chest.of(player.world())));
      }
    }
  }
}
