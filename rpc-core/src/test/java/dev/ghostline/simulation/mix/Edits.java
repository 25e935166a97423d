package dev.ghostline.simulation.mix;

import dev.ghostline.ActorComponent;
import dev.ghostline.simulation.mix.Things.Gadget;
import dev.ghostline.simulation.mix.Things.Gem;
import dev.ghostline.simulation.mix.Things.Thing;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Random changes to the properties of an actor and its components. */
final class Edits {
  private final SplittableRandom random;

  Edits(SplittableRandom random) {
    this.random = random;
  }

  /** Changes what everyone sees. */
  void open(Thing thing) {
    thing.step++;
    switch (random.nextInt(10)) {
      case 0 -> thing.team = random.nextInt(256);
      case 1 -> thing.bulk = bulkAfter(thing.bulk);
      case 2, 3 -> edit(thing.list);
      case 4 -> thing.map.put(random.nextInt(20), "x".repeat(random.nextInt(30)));
      case 5 -> thing.map.remove(random.nextInt(20));
      case 6 -> {
        byte[] edit = bytes(random.nextInt(10) == 0 ? 2_500 : random.nextInt(6));
        thing.bytes.set(random.nextInt(3_000 - edit.length), edit, 0, edit.length);
      }
      default -> open(anyComponent(thing));
    }
  }

  private void open(ActorComponent part) {
    if (part instanceof Gem gem && random.nextBoolean()) {
      gem.setShine(random.nextInt(3));
    } else if (part instanceof Gem gem) {
      gem.marks.add("m" + random.nextInt(9));
    } else if (part instanceof Gadget gadget && random.nextBoolean()) {
      gadget.charge = random.nextLong() >> random.nextInt(64);
    } else if (part instanceof Gadget gadget) {
      gadget.team = random.nextInt(256);
    }
  }

  /** Changes only what some may not see. */
  void secret(Thing thing) {
    switch (random.nextInt(8)) {
      case 0 -> thing.code = random.nextInt(4);
      case 1 -> edit(thing.hand);
      case 2 -> thing.rumour = "r".repeat(random.nextInt(40));
      case 3 -> thing.health = random.nextInt(4);
      case 4 -> thing.plans.set(random.nextInt(40), (byte) random.nextInt(3));
      default -> secret(anyComponent(thing));
    }
  }

  private void secret(ActorComponent part) {
    if (part instanceof Gem gem) {
      gem.setPrice(random.nextInt(4));
    } else if (part instanceof Gadget gadget && random.nextBoolean()) {
      gadget.noise = random.nextInt(4);
    } else if (part instanceof Gadget gadget) {
      gadget.label = "l".repeat(random.nextInt(9));
    }
  }

  /** Null if it has none. */
  ActorComponent anyComponent(Thing thing) {
    List<ActorComponent> all = thing.components(ActorComponent.class);
    return all.isEmpty() ? null : all.get(random.nextInt(all.size()));
  }

  private void edit(List<Integer> list) {
    int kind = random.nextInt(40);
    if (kind == 0) {
      list.clear();
    } else if (kind == 1) {
      random.ints(600).forEach(list::add);
    } else if (kind == 2) {
      list.removeIf(element -> element % 3 == 0);
    } else if (kind == 3) {
      list.sort(null);
    } else if (kind < 20 || list.isEmpty()) {
      list.add(random.nextInt(list.size() + 1), random.nextInt(9));
    } else if (kind < 30) {
      list.set(random.nextInt(list.size()), random.nextInt(9));
    } else {
      list.remove(random.nextInt(list.size()));
    }
  }

  private byte[] bulkAfter(byte[] bulk) {
    if (bulk.length == 0 || random.nextInt(4) == 0) {
      return bytes(random.nextInt(1 << random.nextInt(14)));
    }
    byte[] next = Arrays.copyOf(bulk, bulk.length + random.nextInt(2) * random.nextInt(20));
    next[random.nextInt(next.length)]++;
    return next;
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
