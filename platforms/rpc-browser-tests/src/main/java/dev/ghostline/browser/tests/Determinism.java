package dev.ghostline.browser.tests;

import static java.util.stream.Collectors.joining;

import dev.ghostline.gameplay.prediction.Trig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Results that must be the same in a page and on a JVM, each after its name. */
final class Determinism {
  private static final double[] EDGES = {-0.0, 1e10, -1e30, 1e-40, Double.NaN};
  private static final String ID = "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11";

  private final StringBuilder text = new StringBuilder();

  private Determinism() {}

  static String results() {
    Determinism all = new Determinism();
    all.addArithmetic();
    all.addRandom();
    all.add("UUID case", () -> UUID.fromString(ID));
    all.add("UUID check", () -> UUID.fromString(ID.replace('-', 'x')));
    all.add("future chain", Determinism::endOfLongChain);
    all.add("queue", Determinism::queueChangedWhileIterated);
    return all.text.toString();
  }

  private void addArithmetic() {
    addBits("sin", Trig::sin);
    addBits("cos", x -> Trig.cos(x * 1001));
    addBits("atan2", x -> Trig.atan2(x, 37 - x));
    addBits("sqrt", x -> Math.sqrt(Math.abs(x)));
    addBits("floats", x -> (float) x / 7f * 0.3f);
    addBits("round", x -> (double) Math.round(x));
    addBits("round float", x -> Math.round((float) x));
    addBits("rint", Math::rint);
    addBits("floor", Math::floor);
    addBits("ceil", Math::ceil);
    addBits("to int", x -> (int) x);
    addBits("to long", x -> (double) (long) (float) x);
    addBits("min", x -> Math.min(0f, (float) x));
    addBits("max", x -> Math.max(x, 0));
    addBits("toRadians", Math::toRadians);
    addBits("toDegrees", Math::toDegrees);
  }

  private void addRandom() {
    Random random = new Random(1);
    add("Random", () -> List.of(random.nextLong(), random.nextInt(), random.nextBoolean()));
    addBits("nextFloat", x -> random.nextFloat() + random.nextDouble());
    addBits("nextInt to", x -> random.nextInt(6) + random.nextInt(64) + random.nextInt(3 << 29));
    addBits("nextInt between", x -> random.nextInt(-3, 4) + random.nextInt(8, 16));
    List<Integer> deck = new ArrayList<>(IntStream.range(0, 12).boxed().toList());
    Collections.shuffle(deck, new Random(2));
    add("shuffle", () -> deck);
  }

  /** As when a connection ends under a queue of calls, each of which waits for the one before. */
  private static boolean endOfLongChain() {
    CompletableFuture<Integer> first = new CompletableFuture<>();
    CompletableFuture<Integer> last = first;
    for (int i = 0; i < 20_000; i++) {
      last = last.thenCompose(CompletableFuture::completedFuture);
    }
    first.cancel(false);
    return last.isDone();
  }

  @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // This queue allows it.
  private static String queueChangedWhileIterated() {
    Queue<String> queue = new ConcurrentLinkedQueue<>();
    queue.addAll(List.of("a", "b", "c"));
    for (String each : queue) {
      if (each.equals("a")) {
        queue.remove(each);
        queue.add("d");
      }
    }
    queue.removeIf("c"::equals);
    return queue.stream().collect(joining());
  }

  private void addBits(String name, DoubleUnaryOperator function) {
    long hash = 0;
    for (int i = -4000; i < 4000 + EDGES.length; i++) {
      double result = function.applyAsDouble(i < 4000 ? i / 8.0 : EDGES[i - 4000]);
      hash = hash * 1_000_003 + (Double.isNaN(result) ? 1 : Double.doubleToLongBits(result));
      hash ^= hash >>> 29;
    }
    text.append(name + ": " + hash + ";");
  }

  private void add(String name, Supplier<Object> result) {
    try {
      text.append(name + ": " + result.get() + ";");
    } catch (RuntimeException e) {
      text.append(name + ": throws;");
    }
  }
}
