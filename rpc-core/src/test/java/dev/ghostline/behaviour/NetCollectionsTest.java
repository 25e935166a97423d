package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetCollectionsTest extends StateFixture {
  @NetClass
  static class Bag extends Actor {
    @Replicated(onRep = "count")
    final NetList<Integer> list = new NetList<>();

    @Replicated final NetMap<String, Integer> map = new NetMap<>();
    @Replicated final NetSet<Integer> set = new NetSet<>();

    @Replicated(condition = Condition.OWNER_ONLY)
    final NetList<String> kit = new NetList<>();

    final List<Integer> replayedList = new ArrayList<>();
    final Map<String, Integer> replayedMap = new HashMap<>();
    final Set<Integer> replayedSet = new HashSet<>();
    int reps;

    Bag() {
      kit.addAll(List.of("rope", "torch"));
      list.onAdd(replayedList::add);
      list.onChange(
          (index, previous, value) ->
              assertThat(replayedList.set(index, value)).isEqualTo(previous));
      list.onRemove((index, value) -> assertThat(replayedList.remove(index)).isEqualTo(value));
      map.onAdd((key, value) -> assertThat(replayedMap.put(key, value)).isNull());
      map.onChange(
          (key, previous, value) -> assertThat(replayedMap.put(key, value)).isEqualTo(previous));
      map.onRemove((key, value) -> assertThat(replayedMap.remove(key)).isEqualTo(value));
      set.onAdd(value -> assertThat(replayedSet.add(value)).isTrue());
      set.onRemove(value -> assertThat(replayedSet.remove(value)).isTrue());
    }

    void count() {
      reps++;
    }

    String contents() {
      return list + " " + map + " " + set;
    }
  }

  NetCollectionsTest() {
    super(Bag.class);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void theyBehaveLikePlainCollectionsAndTheirCallbacksReplay(long seed) {
    restart(seed, builder -> {});
    SplittableRandom random = new SplittableRandom(seed);
    game.network().setFaults(BAD);
    List<NetClient> clients = new ArrayList<>(List.of(join()));
    Bag bag = world.spawn(Bag.class);
    List<Integer> list = new ArrayList<>();
    Map<String, Integer> map = new LinkedHashMap<>();
    Set<Integer> set = new LinkedHashSet<>();
    Set<String> statesOfTheServer = new HashSet<>();
    for (int tick = 0; tick < 400; tick++) {
      if (tick == 150) {
        clients.add(connect());
      }
      for (int edits = random.nextInt(5); edits > 0; edits--) {
        long edit = random.nextLong();
        edit(new SplittableRandom(edit), list, map, set);
        edit(new SplittableRandom(edit), bag.list, bag.map, bag.set);
      }
      assertThat(bag.contents()).isEqualTo(list + " " + map + " " + set);
      statesOfTheServer.add(bag.contents());
      game.step();
      for (NetClient client : clients) {
        Bag copy = game.copyOf(bag, client);
        if (copy != null) {
          assertThat(statesOfTheServer.contains(copy.contents())).as(copy.contents()).isTrue();
          assertThat(copy.replayedList).isEqualTo(copy.list);
          assertThat(copy.replayedMap).isEqualTo(copy.map);
          assertThat(copy.replayedSet).isEqualTo(copy.set);
        }
      }
    }
    heal();
    for (NetClient client : clients) {
      assertThat(game.copyOf(bag, client).contents()).isEqualTo(bag.contents());
    }
    assertThat(bag.replayedList).as("listeners run on clients alone").isEmpty();
  }

  private static void edit(
      SplittableRandom random, List<Integer> list, Map<String, Integer> map, Set<Integer> set) {
    int value = random.nextInt(40);
    int place = random.nextInt(list.size() + 1);
    switch (random.nextInt(16)) {
      case 0, 1 -> list.add(value);
      case 2, 3 -> list.add(place, value);
      case 4 -> list.remove(Integer.valueOf(value));
      case 5 -> {
        if (place < list.size()) {
          list.set(place, value);
        }
      }
      case 6 -> list.subList(place, Math.min(list.size(), place + 3)).clear();
      case 7, 8 -> map.merge("k" + value, 1, Integer::sum);
      case 9 -> map.remove("k" + value);
      case 10, 11 -> set.add(value);
      case 12 -> set.remove(value);
      case 13 -> list.removeIf(element -> element == value);
      default -> {
        switch (value) {
          case 0 -> list.clear();
          case 1 -> map.clear();
          case 2 -> set.clear();
          case 3 -> list.sort(null);
          case 4 -> Collections.reverse(list);
          case 5 -> map.replaceAll((key, old) -> old % 3);
          case 6 -> map.values().removeIf(old -> old > 2);
          case 7 -> set.removeIf(old -> old % 2 == 0);
          default -> {}
        }
      }
    }
  }

  @Test
  void oneChangeAmongTenThousandCostsUnder32Bytes() {
    Bag bag = world.spawn(Bag.class);
    for (int i = 0; i < 10_000; i++) {
      bag.list.add(i);
      bag.map.put("k" + i, i);
      bag.set.add(i);
    }
    Bag copy = await(bag, join());
    heal();
    // What a packet costs with no state in it: a header, acknowledgements and a tag.
    long envelope =
        LongStream.generate(() -> bytesSentIn(1))
            .limit(60)
            .filter(bytes -> bytes > 0)
            .min()
            .orElseThrow();
    List<Runnable> changes =
        List.of(
            () -> bag.list.set(7000, -1),
            () -> bag.list.add(5000, 123_456),
            () -> bag.list.remove(0),
            () -> bag.map.put("k7000", -1),
            () -> bag.map.put("new", 1),
            () -> bag.map.remove("k5000"),
            () -> bag.set.add(-1),
            () -> bag.set.remove(5000));
    for (Runnable change : changes) {
      change.run();
      long bytes = bytesSentIn(1);
      assertThat(bytes - envelope).isBetween(1L, 31L);
      assertThat(copy.list.equals(bag.list) && copy.map.equals(bag.map) && copy.set.equals(bag.set))
          .isTrue();
      settle();
    }
  }

  @Test
  void aListEditedThroughoutASlowHandshakeHasEachElementOnce() {
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(170)));
    Bag bag = world.spawn(Bag.class);
    NetClient client = connect();
    while (game.copyOf(bag, client) == null) {
      bag.list.add(bag.list.size());
      game.step();
    }
    heal();
    assertThat(bag.list).hasSizeGreaterThan(55);
    assertThat(game.copyOf(bag, client).replayedList).isEqualTo(bag.list);
  }

  @Test
  void aClientCannotEditItsCopy() {
    Bag bag =
        world.spawn(
            Bag.class,
            null,
            it -> {
              it.list.add(1);
              it.map.put("a", 1);
              it.set.add(1);
            });
    Bag copy = await(bag, join());
    List<Runnable> edits =
        List.of(
            () -> copy.list.add(2),
            () -> copy.list.set(0, 2),
            copy.list::clear,
            () -> copy.list.removeIf(any -> true),
            () -> copy.map.put("b", 2),
            () -> copy.map.keySet().remove("a"),
            () -> copy.map.replaceAll((key, value) -> 2),
            () -> copy.set.add(2),
            () -> copy.set.retainAll(List.of()),
            () -> copy.kit.add("gun"));
    for (Runnable edit : edits) {
      assertThatThrownBy(edit::run)
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessageContaining("only the server");
    }
    assertThat(copy.contents()).isEqualTo(bag.contents());
  }

  @Test
  void anEditThatChangesNothingRunsNoOnRep() {
    Bag bag = world.spawn(Bag.class, null, it -> it.list.add(1));
    Bag copy = await(bag, join());
    bag.list.set(0, 1);
    settle();
    assertThat(copy.reps).isEqualTo(1);
  }

  @Test
  void aHiddenCollectionGoesBackToTheConstructors() {
    NetClient client = join();
    Bag bag = world.spawn(Bag.class, game.playerOf(client));
    bag.kit.remove("rope");
    bag.kit.add(0, "map");
    Bag copy = await(bag, client);
    for (int round = 0; round < 2; round++) {
      assertThat(copy.kit).containsExactly("map", "torch");
      bag.setOwner(null);
      settle();
      assertThat(copy.kit).containsExactly("rope", "torch");
      bag.setOwner(game.playerOf(client));
      settle();
    }
  }
}
