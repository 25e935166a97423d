package dev.ghostline.examples.raft.bots;

import dev.ghostline.NetClient;
import dev.ghostline.examples.raft.rules.Action;
import dev.ghostline.examples.raft.rules.Controls;
import dev.ghostline.examples.raft.rules.Crate;
import dev.ghostline.examples.raft.rules.Deck;
import dev.ghostline.examples.raft.rules.Intent;
import dev.ghostline.examples.raft.rules.Item;
import dev.ghostline.examples.raft.rules.Motion;
import dev.ghostline.examples.raft.rules.Order;
import dev.ghostline.examples.raft.rules.Raft;
import dev.ghostline.examples.raft.rules.Sailor;
import dev.ghostline.examples.raft.rules.Sea;
import dev.ghostline.examples.raft.rules.Voyage;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Goes through all that a sailor can do, one errand after another, in an order of its own. */
public final class Bot implements Controls {
  private enum Errand {
    PUSH(4),
    SIT(4),
    STEER(8),
    DIG(9),
    THROW(1),
    STOW(8),
    TAKE(3);

    final int steps;

    Errand(int seconds) {
      steps = seconds * Voyage.STEPS_PER_SECOND;
    }
  }

  /** Between two uses of its hands. */
  private static final int PAUSE_STEPS = Voyage.STEPS_PER_SECOND / 2;

  private static final List<Item> ITEMS = List.of(Item.values());

  private final int number;
  private final Random random;
  private final Queue<Errand> errands = new ArrayDeque<>(List.of(Errand.values()));
  private int stepsOnErrand;
  private int choice;
  private boolean isResting;

  /** Bots with different numbers start on different errands. */
  public Bot(int number, long seed) {
    this.number = number;
    random = new Random(new SplittableRandom(seed + 1000L * number).nextLong());
    for (int i = 0; i < number; i++) {
      nextErrand();
    }
  }

  /** Makes a client this bot's. */
  public NetClient.Builder configure(NetClient.Builder client) {
    return client.login("Bot " + number).service(Controls.class, this);
  }

  /** Has it do nothing from now on. */
  public void rest() {
    isResting = true;
  }

  private void nextErrand() {
    errands.add(errands.remove());
    stepsOnErrand = 0;
    choice = random.nextInt(1000);
  }

  @Override
  public Intent read(Sailor sailor) {
    Raft raft = Raft.of(sailor.world());
    List<Crate> crates = sailor.world().actors(Crate.class);
    if (isResting || raft == null || crates.isEmpty()) {
      return Intent.NONE;
    }
    if (++stepsOnErrand > errands.element().steps) {
      nextErrand();
    }
    Errand errand = errands.element();
    int seat =
        errand == Errand.STEER
            ? Deck.HELM
            : errand == Errand.SIT ? 1 + choice % (Deck.SEATS.size() - 1) : Sailor.STANDING;
    if (sailor.seat() != Sailor.STANDING) {
      return sailor.seat() != seat
          ? new Intent(0, 0, nowAndThen(Action.STAND), Item.STONE)
          : seat == Deck.HELM ? steer(sailor, raft) : Intent.NONE;
    }
    return switch (errand) {
      case PUSH -> walk(sailor, crates.get(choice % crates.size()).transform.position(), null);
      case SIT, STEER -> {
        Order sit = sailor.orders.orderFor(Action.SIT, Item.STONE);
        boolean isThere = sit != null && sit.target() == seat;
        yield walk(
            sailor, onDeck(raft, Deck.SEATS.get(seat)), isThere ? nowAndThen(Action.SIT) : null);
      }
      case DIG -> walk(sailor, nearestLoot(sailor), null);
      case THROW -> walk(sailor, raft.transform.position(), nowAndThen(Action.THROW));
      case STOW -> walk(sailor, onDeck(raft, Deck.CHEST), nowAndThen(Action.STOW));
      case TAKE -> walk(sailor, onDeck(raft, Deck.CHEST), nowAndThen(Action.TAKE));
    };
  }

  private @Nullable Action nowAndThen(Action action) {
    return stepsOnErrand % PAUSE_STEPS == 0 ? action : null;
  }

  private Intent walk(Sailor sailor, Vector3fc goal, @Nullable Action action) {
    Vector3f way = new Vector3f(goal).sub(sailor.transform.position());
    way = way.length() < 0.5f ? way.zero() : way.normalize();
    Item item = ITEMS.get(random.nextInt(ITEMS.size()));
    // With nothing else to do, it digs at what is in its way.
    return new Intent(way.x, way.y, action == null ? nowAndThen(Action.DIG) : action, item);
  }

  private static Intent steer(Sailor sailor, Raft raft) {
    Vector3f way = nearestLoot(sailor).sub(raft.transform.position());
    float turn = Motion.wrap(Math.atan2(way.y, way.x) - Motion.angleOf(raft.transform.rotation()));
    return new Intent(Math.max(-1, Math.min(1, 2 * turn)), -1, null, Item.STONE);
  }

  private static Vector3f onDeck(Raft raft, Motion place) {
    return place.position().rotate(raft.transform.rotation()).add(raft.transform.position());
  }

  /** The middle of the sea, once all is dug up. */
  private static Vector3f nearestLoot(Sailor sailor) {
    Vector3f nearest = new Vector3f();
    float least = Float.POSITIVE_INFINITY;
    for (int tile = 0; tile < Sea.TILES; tile++) {
      Vector2f at = Sea.centreOf(tile);
      float distance = sailor.transform.position().distance(at.x, at.y, 0);
      if (distance < least && sailor.orders.tile(tile).loot() != null) {
        least = distance;
        nearest.set(at, 0);
      }
    }
    return nearest;
  }
}
