package dev.ghostline.compatibility;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Today's examples, benchmarks and scripts take the command lines that the released ones took. */
final class Commands {
  /** Each script's usage message, cut down to the words that it accepts. */
  private static final Map<String, Pattern> SCRIPTS =
      Map.of(
          "rpc-tests/installs", Pattern.compile("(?<= )[a-z]+(?=\\s)"),
          "rpc-tests/fuzz", Pattern.compile("(?<=are |, |and )[a-z-]+"));

  private static final Pattern SCENARIO = Pattern.compile("(?m)(?<=^  )\\S+");

  private Commands() {}

  static Findings check(Upgrade upgrade) throws Exception {
    Findings kept =
        Findings.ofFacts(
            "facts about command lines",
            facts(upgrade, upgrade.release()),
            facts(upgrade, upgrade.today()));
    List<String> breaks = new ArrayList<>(kept.breaks());
    // The quickstart parses its arguments by hand, so its released test drives today's jar.
    Path quickstart = Examples.executable(upgrade.today().module("quickstart"));
    breaks.addAll(new ReleasedTests(upgrade).runAgainst("quickstart", quickstart));
    return new Findings(kept.examined(), breaks);
  }

  private static Set<String> facts(Upgrade upgrade, Build build) throws Exception {
    Set<String> facts = new TreeSet<>();
    for (Pom example : build.examples()) {
      Path jar = Examples.executable(example);
      String command = "java -jar " + build.root().relativize(jar);
      facts.add(command + " runs");
      // The parent loader has picocli, so both builds' annotations are the ones that it knows.
      try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
        Class<?> main = loader.loadClass(Examples.mainClass(example));
        if (main.isAnnotationPresent(CommandLine.Command.class)) {
          describe(command, new CommandLine(main).getCommandSpec(), facts);
        }
      }
    }
    List<Path> benchmarks = List.of(build.module("rpc-benchmarks").built("benchmarks.jar"));
    String scenarios = "dev.ghostline.bench.Scenarios";
    describe(
        scenarios,
        Child.java(upgrade, build.root(), benchmarks, List.of(scenarios)),
        SCENARIO,
        facts);
    for (Map.Entry<String, Pattern> script : SCRIPTS.entrySet()) {
      List<String> command = List.of(build.root().resolve(script.getKey()).toString());
      describe(
          script.getKey(), Child.run(upgrade, build.root(), command), script.getValue(), facts);
    }
    return facts;
  }

  private static void describe(String command, Child usage, Pattern word, Set<String> facts) {
    facts.add(command + " without arguments ends with status " + usage.status());
    word.matcher(usage.errors())
        .results()
        .forEach(match -> facts.add(command + " takes " + match.group()));
  }

  private static void describe(String command, CommandSpec spec, Set<String> facts) {
    // As one fact, so that a newly required argument makes it untrue.
    facts.add(
        command
            + " needs "
            + spec.args().stream().filter(ArgSpec::required).count()
            + " arguments");
    spec.optionsMap()
        .forEach(
            (name, option) ->
                facts.add(command + " takes " + name + " with " + option.arity() + " values"));
    spec.positionalParameters()
        .forEach(parameter -> facts.add(command + " takes a parameter at " + parameter.index()));
    spec.subcommands()
        .forEach((name, sub) -> describe(command + " " + name, sub.getCommandSpec(), facts));
  }
}
