package dev.ghostline.browser.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** What a visitor has told of itself. */
final class Facts {
  private final Map<String, String> known = new ConcurrentHashMap<>();

  void put(String name, Object value) {
    known.put(name, value.toString());
  }

  String await(String name, Predicate<String> isRight) {
    Await.until(
        () -> name + " is " + known.get(name) + ", and the end " + known.get("ended"),
        shown -> has("error") || (has(name) && isRight.test(known.get(name))));
    assertThat(known.get("error")).isNull();
    return known.get(name);
  }

  String get(String name) {
    return await(name, any -> true);
  }

  String error() {
    return Await.until(() -> known.get("error"), any -> true);
  }

  int atLeast(String name, int least) {
    return Integer.parseInt(await(name, value -> Integer.parseInt(value) >= least));
  }

  boolean has(String name) {
    return known.containsKey(name);
  }
}
