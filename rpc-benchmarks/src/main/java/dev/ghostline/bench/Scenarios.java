package dev.ghostline.bench;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs one whole-game scenario by name. A scenario prints a table for people, then {@code
 * key=value} lines for scripts.
 */
public final class Scenarios {
  private Scenarios() {}

  /** The body of a scenario, given the arguments after its name. */
  @FunctionalInterface
  interface Body {
    void run(List<String> arguments) throws Exception;
  }

  private record Scenario(String name, String summary, Body body) {}

  private static List<Scenario> table() {
    List<Scenario> table = new ArrayList<>();
    table.add(new Scenario("list", "prints this table", arguments -> printTable(System.out)));
    table.add(
        new Scenario(
            "flood", "64 players under 20,000 hostile packets a second", arguments -> Flood.run()));
    table.add(
        new Scenario(
            "churn",
            "[MINUTES [HZ]] memory while 50,000 actors and 100 players come and go",
            Churn::run));
    return table;
  }

  /** Takes the scenario's name, then its arguments. */
  public static void main(String[] args) throws Exception {
    for (Scenario scenario : table()) {
      if (args.length > 0 && scenario.name().equals(args[0])) {
        scenario.body().run(List.of(args).subList(1, args.length));
        return;
      }
    }
    System.err.println("Usage: java -cp benchmarks.jar dev.ghostline.bench.Scenarios NAME [ARGS]");
    printTable(System.err);
    System.exit(2);
  }

  private static void printTable(PrintStream out) {
    for (Scenario scenario : table()) {
      out.printf("  %-14s %s%n", scenario.name(), scenario.summary());
    }
  }
}
