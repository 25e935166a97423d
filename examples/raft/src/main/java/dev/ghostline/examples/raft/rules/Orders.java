package dev.ghostline.examples.raft.rules;

import static java.util.Objects.requireNonNull;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.prediction.Commands;
import dev.ghostline.gameplay.prediction.Trig;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sailor's actions. The owner sees digging and moved items at once, and the server runs each
 * before the same step. If another player was quicker, it refuses, and the owner's view goes back.
 */
@NetClass
public abstract class Orders extends Commands<Order> {
  private static final float REACH = 1.5f;

  /** The spade tries these directions from straight ahead, at this distance. */
  private static final float[] SPADE_ANGLES = {0, 0.6f, -0.6f};

  private static final float SPADE_LENGTH = 0.7f;

  private final Map<Action, Integer> accepted = new EnumMap<>(Action.class);
  private int refusals;

  private Sailor sailor() {
    return (Sailor) actor();
  }

  /** The bag and the chest, as this side should show them. */
  public Holdings holdings() {
    Chest chest = Chest.of(world());
    Holdings confirmed = new Holdings(sailor().carried(), chest == null ? Items.NONE : chest.items);
    return predicted(confirmed, (holdings, order) -> holdings.after(order, world()));
  }

  /** A tile, as this side should show it and walk on it. */
  public Tile tile(int index) {
    return predicted(
        Island.confirmed(world(), index),
        (tile, order) ->
            order.action() == Action.DIG && order.target() == index ? Tile.SAND : tile);
  }

  /** On the owner, how many orders of a kind the server has carried out. */
  public int accepted(Action action) {
    return accepted.getOrDefault(action, 0);
  }

  /** On the owner, how many orders it has refused. */
  public int refusals() {
    return refusals;
  }

  /** The order that an action would be from here, or null if there is nothing to do it with. */
  public @Nullable Order orderFor(Action action, Item item) {
    List<Integer> targets = new ArrayList<>();
    Motion at = sailor().motion();
    switch (action) {
      case SIT -> {
        for (int seat = 0; seat < Deck.SEATS.size(); seat++) {
          targets.add(seat);
        }
      }
      case DIG -> {
        for (float angle : SPADE_ANGLES) {
          targets.add(
              Sea.tileAt(
                  at.x() + SPADE_LENGTH * Trig.cos(at.angle() + angle),
                  at.y() + SPADE_LENGTH * Trig.sin(at.angle() + angle)));
        }
      }
      default -> targets.add(0);
    }
    return targets.stream()
        .map(target -> new Order(action, item, target))
        .filter(this::isPossible)
        .findFirst()
        .orElse(null);
  }

  void attempt(Action action, Item item) {
    Order order = orderFor(action, item);
    if (order != null && issue(order) && action == Action.THROW) {
      sailor().inHand = item;
    }
  }

  /** The rules. The owner asks to spare itself a refusal, and the server's answer counts. */
  private boolean isPossible(Order order) {
    Motion at = sailor().motion();
    boolean stands = sailor().seat == Sailor.STANDING;
    boolean hasItem = !holdings().after(order, world()).equals(holdings());
    return switch (order.action()) {
      case SIT -> stands && reaches(Deck.SEATS.get(order.target())) && isFree(order.target());
      case STAND -> !stands;
      case DIG ->
          !at.isAboard()
              && tile(order.target()) != Tile.SAND
              && Sea.centreOf(order.target()).distance(at.x(), at.y()) < REACH;
      case STOW, TAKE -> hasItem && reaches(Deck.CHEST);
      case THROW -> hasItem && sailor().inHand == null;
    };
  }

  private boolean reaches(Motion onDeck) {
    Motion at = sailor().motion();
    return at.isAboard() && at.position().distance(onDeck.position()) < REACH;
  }

  private boolean isFree(int seat) {
    return world().actors(Sailor.class).stream().noneMatch(other -> other.seat == seat);
  }

  @Override
  protected boolean isValid(Order order) {
    int targets = order.action() == Action.SIT ? Deck.SEATS.size() : Sea.TILES;
    return order.target() >= 0 && order.target() < targets;
  }

  @Override
  protected boolean run(Order order) {
    if (!isPossible(order)) {
      return false;
    }
    Sailor sailor = sailor();
    Holdings after = holdings().after(order, world());

    switch (order.action()) {
      case SIT -> sailor.sit(order.target());
      case STAND -> sailor.standUp();
      case THROW -> {
        sailor.inHand = order.item();
        sailor.carry(after.bag(), requireNonNull(sailor.bag));
      }
      case DIG -> {
        Island island = requireNonNull(Island.of(world(), order.target()));
        island.dig(order.target());
        sailor.carry(after.bag(), island);
      }
      case STOW, TAKE -> {
        Chest chest = requireNonNull(Chest.of(world()));
        chest.items = after.chest();
        sailor.carry(after.bag(), chest);
      }
    }
    return true;
  }

  @Override
  protected void onAnswer(Order order, boolean isAccepted) {
    if (isAccepted) {
      accepted.merge(order.action(), 1, Integer::sum);
    } else {
      refusals++;
    }
  }
}
