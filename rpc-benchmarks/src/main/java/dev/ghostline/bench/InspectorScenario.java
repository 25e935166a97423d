package dev.ghostline.bench;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * What the inspector adds to a server's tick. One game takes turns with and without it. Beside it
 * plays a copy in a class loader of its own, where no observer ever exists, so that the compiler
 * leaves the hooks' branches out; that is what "off" is compared with.
 */
final class InspectorScenario {
  private record Load(
      String name, int clients, int bodies, int callsPerTick, boolean sealed, int rounds) {}

  private static final List<Load> LOADS =
      List.of(
          new Load("match", 16, 100, 1, true, 36),
          new Load("calls", 32, 10, 20, true, 18),
          new Load("crowd", 25, 1000, 0, false, 6));

  private InspectorScenario() {}

  static void run() throws IOException, ReflectiveOperationException {
    Report report =
        new Report(
            "load",
            "clients",
            "bodies",
            "calls each",
            "never ms",
            "off ms",
            "on ms",
            "off / never",
            "on / off");
    URL[] classPath = {InspectorScenario.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader apart =
        new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
      for (Load load : LOADS) {
        measure(
            report,
            load,
            gameIn(InspectorScenario.class.getClassLoader(), load),
            gameIn(apart, load));
      }
    }
    report.print();
  }

  @SuppressWarnings("unchecked") // The class is known, though not to this loader.
  private static ToLongFunction<Boolean> gameIn(ClassLoader loader, Load load)
      throws ReflectiveOperationException {
    return (ToLongFunction<Boolean>)
        loader
            .loadClass(InspectedGame.class.getName())
            .getConstructor(int.class, int.class, int.class, boolean.class)
            .newInstance(load.clients(), load.bodies(), load.callsPerTick(), load.sealed());
  }

  private static void measure(
      Report report, Load load, ToLongFunction<Boolean> game, ToLongFunction<Boolean> untouched) {
    List<Long> never = new ArrayList<>();
    List<Long> off = new ArrayList<>();
    List<Long> on = new ArrayList<>();
    for (int round = -load.rounds() / 3; round < load.rounds(); round++) {
      if (round == 0) {
        List.of(never, off, on).forEach(List::clear);
        Measures.awaitIdle();
      }
      // Twice, so that its caches and its code are as warm as the other's.
      never.add((untouched.applyAsLong(false) + untouched.applyAsLong(false)) / 2);
      // Each goes first in half of the rounds.
      boolean first = round % 2 == 0;
      (first ? on : off).add(game.applyAsLong(first));
      (first ? off : on).add(game.applyAsLong(!first));
    }
    report.row(
        load.name(),
        load.clients(),
        load.bodies(),
        load.callsPerTick(),
        tickMillis(never),
        tickMillis(off),
        tickMillis(on),
        ratio(off, never),
        ratio(on, off));
    report.figure("off_ratio_" + load.name(), ratio(off, never));
    report.figure("on_ratio_" + load.name(), ratio(on, off));
  }

  private static double tickMillis(List<Long> seconds) {
    return Measures.median(seconds) / Motion.HERTZ / 1e6;
  }

  /** The median over the rounds, so that the machine's drift cancels. */
  private static double ratio(List<Long> above, List<Long> below) {
    return Measures.median(
        IntStream.range(0, above.size())
            .mapToObj(i -> (double) above.get(i) / below.get(i))
            .toList());
  }
}
