package dev.ghostline.examples.raft.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedSpawns;
import org.jspecify.annotations.Nullable;

/** A player's pawn. */
@NetClass
@Saved
public class Sailor extends Actor {
  public static final float RADIUS = 0.35f;
  public static final int STANDING = -1;

  public final NetTransform transform = addComponent(NetTransform.class);
  final Legs legs = addComponent(Legs.class);
  final SailorBody body = addComponent(SailorBody.class);
  public final Orders orders = addComponent(Orders.class);
  final PredictedSpawns spawns = addComponent(PredictedSpawns.class);

  @Replicated String name = "";

  @Replicated
  @Saved(false)
  int number;

  @Replicated
  @Saved(false)
  int seat = STANDING;

  @Replicated @Nullable Bag bag;

  /** What has left the bag, and is thrown at the end of this step. */
  @Saved @Nullable Item inHand;

  /** On the owner, what the controls said last. */
  Intent intent = Intent.NONE;

  /** A client's own, once it has arrived. */
  public static @Nullable Sailor ownedIn(World world) {
    return world.actors(Sailor.class).stream()
        .filter(Sailor::isLocallyOwned)
        .findAny()
        .orElse(null);
  }

  public String name() {
    return name;
  }

  /** From 0 up, and no two in a crew have the same. */
  public int number() {
    return number;
  }

  /** An index into {@link Deck#SEATS}, or {@link #STANDING}. */
  public int seat() {
    return seat;
  }

  /** Where it stands or sits. Only the server and the owner know. */
  public Motion motion() {
    return seat == STANDING ? legs.state() : Deck.SEATS.get(seat);
  }

  /** How often its owner has predicted it, or a body near it, wrongly. */
  public int corrections() {
    return legs.corrections();
  }

  void enlist(String playerName, int crewNumber) {
    bag = world().spawn(Bag.class, this, world()::destroyWithOwner);
    name = playerName;
    number = crewNumber;
    legs.teleport(Deck.berth(number));
  }

  /**
   * For one who comes from a save or through the whirlpool: on their feet, and with empty hands.
   */
  void rejoin(int crewNumber) {
    number = crewNumber;
    requireNonNull(bag).items = carried().plus(inHand, 1);
    inHand = null;
    transform.detach();
    legs.teleport(isInWhirlpool() ? Deck.berth(number) : motion().forwardAt(0));
  }

  public boolean isInWhirlpool() {
    return !motion().isAboard()
        && Sea.WHIRLPOOL.distance(motion().x(), motion().y()) < Sea.WHIRLPOOL_RADIUS;
  }

  void sit(int index) {
    Raft raft = requireNonNull(Raft.of(world()));
    seat = index;
    transform.attach(raft.transform, motion().position(), motion().rotation());
    if (seat == Deck.HELM) {
      raft.setOwner(this);
    }
  }

  void standUp() {
    if (seat == Deck.HELM) {
      requireNonNull(Raft.of(world())).setOwner(null);
    }
    if (seat != STANDING) {
      transform.detach();
      legs.teleport(motion());
      seat = STANDING;
    }
  }

  void emptyInto(Chest chest) {
    chest.items = chest.items.plus(carried().plus(inHand, 1));
    carry(Items.NONE, chest);
    inHand = null;
  }

  /** What is in the bag, as the server has it. */
  Items carried() {
    return bag == null ? Items.NONE : bag.items;
  }

  /**
   * Changes the bag, along with where the items came from or went. Everyone sees the two at once,
   * and the owner also the answer to the order that did it.
   */
  void carry(Items items, Actor other) {
    requireNonNull(bag).items = items;
    world().together(bag, other);
    world().togetherForOwner(this, bag);
  }
}
