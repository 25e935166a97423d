package dev.ghostline.examples.raft.rules;

import dev.ghostline.World;

/** A sailor's bag and the chest, which one order may change both of. */
public record Holdings(Items bag, Items chest) {
  /** What an order makes of them: no change, if the item is not there. */
  Holdings after(Order order, World world) {
    Item item = order.item();
    int inBag = Math.min(1, bag.count(item));
    int inChest = Math.min(1, chest.count(item));
    return switch (order.action()) {
      case DIG -> new Holdings(bag.plus(Island.confirmed(world, order.target()).loot(), 1), chest);
      case STOW -> new Holdings(bag.plus(item, -inBag), chest.plus(item, inBag));
      case TAKE -> new Holdings(bag.plus(item, inChest), chest.plus(item, -inChest));
      case THROW -> new Holdings(bag.plus(item, -inBag), chest);
      case SIT, STAND -> this;
    };
  }
}
