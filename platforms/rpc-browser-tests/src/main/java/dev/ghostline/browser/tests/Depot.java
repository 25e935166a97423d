package dev.ghostline.browser.tests;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** State of every kind, which all players see. */
@NetClass
class Depot extends Actor {
  @Replicated private @Nullable Parcel parcel;
  @Replicated @Nullable Depot self;
  @Replicated private final NetList<String> list = new NetList<>();
  @Replicated final NetSet<Integer> set = new NetSet<>();
  @Replicated final NetMap<String, Parcel.Dot> map = new NetMap<>();
  @Replicated final NetBytes bytes = new NetBytes(20_000);
  @Replicated private int round;
  @Replicated float endless;

  void restock() {
    round++;
    parcel = Parcel.numbered(round % 7);
    self = this;
    endless = Float.NEGATIVE_INFINITY;
    list.add(0, "round " + round);
    set.add(round);
    set.remove(round - 2);
    map.put("key " + round % 2, new Parcel.Dot(round));
    for (int i = 0; i < bytes.length(); i += round) {
      bytes.set(i, (byte) (i / 100 + round));
    }
  }

  @SuppressWarnings("ReferenceEquality")
  String text() {
    return round
        + " "
        + (self == this)
        + (endless == Float.NEGATIVE_INFINITY)
        + list
        + new TreeSet<>(set)
        + new TreeMap<>(map)
            .entrySet().stream().map(each -> each.getKey() + each.getValue().size()).toList()
        + IntStream.range(0, bytes.length()).reduce(0, (hash, i) -> 31 * hash + bytes.get(i))
        + (parcel == null ? "" : parcel.exactText());
  }
}
