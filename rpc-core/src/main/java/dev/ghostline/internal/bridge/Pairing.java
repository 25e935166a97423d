package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.ValueType.Member;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds which member of one build is which of another. Each result is an index, or -1. */
final class Pairing {
  private Pairing() {}

  static int[] byName(List<Member> of, List<Member> among) {
    return byName(of, among, Member::name);
  }

  /** For each of the first list, its namesake in the second. Those of one name pair up in order. */
  static <T> int[] byName(List<T> of, List<T> among, Function<T, String> name) {
    Map<String, ArrayDeque<Integer>> free = new HashMap<>();
    for (int i = 0; i < among.size(); i++) {
      free.computeIfAbsent(name.apply(among.get(i)), unused -> new ArrayDeque<>()).add(i);
    }
    int[] found = new int[of.size()];
    for (int i = 0; i < found.length; i++) {
      ArrayDeque<Integer> namesakes = free.get(name.apply(of.get(i)));
      found[i] = namesakes == null || namesakes.isEmpty() ? -1 : namesakes.remove();
    }
    return found;
  }

  /**
   * For each present parameter, the older one. Their names are not in the schema hash, so a game
   * may have changed them freely: where as many names have gone as have come without a default,
   * those pair up in order.
   */
  static int[] parameters(List<Member> present, List<Member> older) {
    int[] found = byName(present, older);
    int[] back = inverse(found, older.size());
    int[] gone = IntStream.range(0, back.length).filter(i -> back[i] < 0).toArray();
    int[] come =
        IntStream.range(0, found.length)
            .filter(i -> found[i] < 0 && present.get(i).defaultText() == null)
            .toArray();
    for (int i = 0; gone.length == come.length && i < gone.length; i++) {
      found[come[i]] = gone[i];
    }
    return found;
  }

  static int[] inverse(int[] pairs, int size) {
    int[] back = new int[size];
    Arrays.fill(back, -1);
    for (int i = 0; i < pairs.length; i++) {
      if (pairs[i] >= 0) {
        back[pairs[i]] = i;
      }
    }
    return back;
  }
}
