package dev.ghostline.bench.growth;

import static dev.ghostline.bench.growth.End.CLIENT;
import static dev.ghostline.bench.growth.End.SERVER;
import static dev.ghostline.bench.growth.Operation.replicated;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edits of one large replicated collection. */
final class CollectionWork {
  private static final int SIZE = 2000;

  private CollectionWork() {}

  static List<Stream<Operation>> operations() {
    Function<Ledger, Collection<?>> list = ledger -> ledger.list;
    Function<Ledger, Collection<?>> set = ledger -> ledger.set;
    Function<Ledger, Collection<?>> map = ledger -> ledger.map.entrySet();
    ObjIntConsumer<Ledger> append = (ledger, i) -> ledger.list.add(i);
    ObjIntConsumer<Ledger> prepend = (ledger, i) -> ledger.list.add(0, i);
    ObjIntConsumer<Ledger> add = (ledger, i) -> ledger.set.add(i);
    ObjIntConsumer<Ledger> remove = (ledger, i) -> ledger.set.remove(i);
    ObjIntConsumer<Ledger> put = (ledger, i) -> ledger.map.put(i, i);
    ObjIntConsumer<Ledger> removeKey = (ledger, i) -> ledger.map.remove(i);
    ObjIntConsumer<Ledger> nothing = (ledger, n) -> {};
    ObjIntConsumer<Ledger> removeEven = (ledger, n) -> ledger.list.removeIf(i -> i % 2 == 0);
    return List.of(
        replicated("collections_list_append", SIZE, edit(list, nothing, each(append))),
        replicated("collections_list_prepend", SIZE, edit(list, nothing, each(prepend))),
        replicated("collections_list_remove_if", 10_000, edit(list, each(append), removeEven)),
        replicated("collections_list_append_each_tick", 500, CollectionWork::appendEachTick),
        replicated("collections_set_add", SIZE, edit(set, nothing, each(add))),
        replicated("collections_set_remove", SIZE, edit(set, each(add), each(remove))),
        replicated("collections_map_put", SIZE, edit(map, nothing, each(put))),
        replicated("collections_map_remove", SIZE, edit(map, each(put), each(removeKey))));
  }

  /** Turns the edit of one element into the edits of the first n. */
  private static ObjIntConsumer<Ledger> each(ObjIntConsumer<Ledger> edit) {
    return (ledger, n) -> IntStream.range(0, n).forEach(i -> edit.accept(ledger, i));
  }

  /** Fills a collection, and then times edits that change its size, all in one tick. */
  private static Operation.Workload edit(
      Function<Ledger, Collection<?>> collection,
      ObjIntConsumer<Ledger> fill,
      ObjIntConsumer<Ledger> edits) {
    return (rig, n) -> {
      Ledger ledger = rig.shareOne(Ledger.class);
      Collection<?> original = collection.apply(ledger);
      Collection<?> copy = collection.apply(rig.at(CLIENT, ledger));
      fill.accept(ledger, n);
      rig.await(() -> copy.size() == original.size());
      int sizeBefore = copy.size();
      return rig.trial(
          SERVER,
          () -> edits.accept(ledger, n),
          () -> copy.size() == original.size(),
          () -> copy.size() != sizeBefore && List.copyOf(copy).equals(List.copyOf(original)));
    };
  }

  private static Trial appendEachTick(Rig rig, int n) {
    Ledger ledger = rig.shareOne(Ledger.class);
    Ledger copy = rig.at(CLIENT, ledger);
    return new Trial(
        () -> {
          for (int i = 0; i < n; i++) {
            rig.as(SERVER, () -> ledger.list.add(ledger.list.size()));
            rig.step();
          }
          rig.await(() -> copy.list.size() == n);
        },
        () -> copy.list.equals(ledger.list));
  }
}
