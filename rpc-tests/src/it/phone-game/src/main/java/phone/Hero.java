package phone;

import dev.ghostline.Actor;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.util.concurrent.CompletableFuture;

/** Has one of each thing that a shrinker could break. */
@NetClass
abstract class Hero extends Actor {
  static final Schema SCHEMA = Schema.of(Hero.class, Legs.class, NetTransform.class);

  final Legs legs = addComponent(Legs.class);
  final NetTransform transform = addComponent(NetTransform.class);

  @Replicated final NetList<Item> bag = new NetList<>();
  @Replicated final NetMap<Rarity, Integer> counts = new NetMap<>();

  /** Where the server has it, which the client cannot have predicted. */
  @Replicated float confirmedX;

  @Replicated(condition = Condition.OWNER_ONLY, onRep = "onRep_gold")
  private int gold;

  String lastGoldChange = "none";

  @Server(reliable = true)
  abstract CompletableFuture<Item> sell(Item item, int price);

  boolean sell_Validate(Item item, int price) {
    return price > 0;
  }

  Item sell_Implementation(Item item, int price) {
    System.out.println("sold " + item + " for " + price);
    gold += price;
    Item change = new Item("coin", Rarity.COMMON, null);
    bag.add(change);
    counts.put(item.rarity(), 1);
    return new Item("receipt", item.rarity(), item.name());
  }

  void onRep_gold(int previous) {
    lastGoldChange = previous + " to " + gold;
  }

  @Override
  protected void tick(float seconds) {
    if (hasAuthority()) {
      confirmedX = legs.state().x();
    }
  }
}
