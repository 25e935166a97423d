package dev.ghostline.archive.save;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.Networked;
import dev.ghostline.archive.save.Things.Everything;
import dev.ghostline.archive.save.Things.Node;
import dev.ghostline.archive.save.Things.Pocket;
import dev.ghostline.archive.save.Things.Spark;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plays random changes, and expects each restart and each unloading to leave the world as it was.
 */
class RandomWorldTest {
  private final Bench bench = new Bench();
  private final List<String> names = List.of("north", "south", "east");
  private Random random;
  private int numbers;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 100));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void itComesBackAsItWas(long seed) {
    random = new Random(seed);
    List<Node> level = placeLevel();
    for (int round = 0; round < 3; round++) {
      for (int i = 0; i < 30; i++) {
        change();
      }
      Map<Object, Object> before = describe();
      boolean unloads = random.nextBoolean();
      if (unloads) {
        bench.world.unload(level);
      }
      bench.write();
      bench.restart();
      boolean levelFirst = random.nextBoolean();
      level = levelFirst ? placeLevel() : null;
      bench.read();
      if (!levelFirst && random.nextBoolean()) {
        bench.roundTrip();
      }
      level = levelFirst ? level : placeLevel();
      assertThat(describe()).as("round %d", round).isEqualTo(before);
      bench.game.step();
    }
  }

  private List<Node> placeLevel() {
    return names.stream()
        .map(
            name ->
                bench.world.place(name, Node.class, node -> node.number = -1 - names.indexOf(name)))
        .toList();
  }

  private void change() {
    List<Node> nodes = bench.world.actors(Node.class);
    Node one = nodes.isEmpty() ? null : nodes.get(random.nextInt(nodes.size()));
    Node other = nodes.isEmpty() ? null : nodes.get(random.nextInt(nodes.size()));
    switch (one == null ? 0 : random.nextInt(11)) {
      case 0, 1 -> bench.world.spawn(Node.class, Things.pick(random, one, null)).number = ++numbers;
      case 2 -> bench.world.spawn(Everything.class, one).fill(random);
      case 3 -> one.next = Things.pick(random, other, null, bench.world.spawn(Spark.class));
      case 4 -> one.friends.add(other);
      case 5 -> one.addComponent(Pocket.class).coins = ++numbers;
      case 6 -> one.components(Pocket.class).stream().limit(1).forEach(Pocket::destroy);
      case 7 -> one.components(Pocket.class).forEach(pocket -> pocket.coins = ++numbers);
      case 8 -> one.setOwner(isWithin(other, one) ? null : other);
      // An added component of a placed actor is not there until that is.
      case 9 -> one.purse = other.number > 0 ? other.component(Pocket.class) : other.pocket;
      default -> one.destroy();
    }
  }

  private static boolean isWithin(Actor actor, Actor top) {
    return actor != null && (actor == top || isWithin(actor.owner(), top));
  }

  private Map<Object, Object> describe() {
    Map<Object, Object> all = new HashMap<>();
    for (Node node : bench.world.actors(Node.class)) {
      all.put(
          node.number,
          Arrays.asList(
              nameOf(node.owner()),
              nameOf(node.next),
              nameOf(node.purse),
              node.pocket.isDestroyed(),
              node.friends.stream().map(RandomWorldTest::nameOf).filter(Objects::nonNull).toList(),
              node.components(Pocket.class).stream().map(pocket -> pocket.coins).toList()));
    }
    all.put(
        "values",
        bench.world.actors(Everything.class).stream()
            .map(each -> Arrays.asList(nameOf(each.owner()), each.values()))
            .toList());
    return all;
  }

  private static String nameOf(Networked target) {
    if (target == null || target.isDestroyed() || target instanceof Spark) {
      return null;
    }
    return target instanceof Pocket pocket
        ? nameOf(pocket.actor()) + "/" + pocket.coins
        : "node " + ((Node) target).number;
  }
}
