package dev.ghostline.compatibility;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The released examples, as games that upgrade: with and without compiling again. */
final class Examples {
  /** For each example, the arguments with which it plays a game on its own and ends. */
  private static final Map<String, List<String>> GAMES =
      Map.of(
          "quickstart", List.of(),
          "cards", List.of(),
          "fleet", List.of("demo"),
          "raft", List.of("bots", "--simulated", "--seconds", "10"),
          "blaster", List.of("bots", "--simulated", "--seconds", "10", "--seed", "1"));

  private Examples() {}

  /** Runs the released classes and stubs on today's jars. */
  static Findings run(Upgrade upgrade, List<Pom> examples)
      throws IOException, InterruptedException {
    List<String> breaks = new ArrayList<>();
    for (Pom example : examples) {
      List<String> command = new ArrayList<>(List.of(mainClass(example)));
      command.addAll(requireNonNull(GAMES.get(example.artifact())));
      Child game =
          Child.java(upgrade, upgrade.scratch("game"), upgrade.classPath(example), command);
      if (game.failed()) {
        breaks.add(String.join(" ", command) + " failed\n" + game.output() + game.errors());
      }
    }
    return new Findings(examples.size() + " released examples played", breaks);
  }

  /** Compiles the released sources with today's jars and processor. Warnings are allowed. */
  static Findings compile(Upgrade upgrade, List<Pom> examples)
      throws IOException, InterruptedException {
    List<String> breaks = new ArrayList<>();
    for (Pom example : examples) {
      Path classes = upgrade.scratch("classes");
      List<String> command = new ArrayList<>(List.of(Child.jdkTool("javac")));
      command.addAll(List.of("-J-XX:TieredStopAtLevel=1", "--release", "17", "-encoding", "UTF-8"));
      command.addAll(List.of("-d", classes.toString()));
      command.addAll(List.of("-cp", Child.joined(upgrade.dependencies(example))));
      command.addAll(
          List.of(
              "-processorpath", Child.joined(upgrade.today().jarAndDependencies("rpc-processor"))));
      try (Stream<Path> files = Files.walk(example.directory().resolve("src/main/java"))) {
        files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(command::add);
      }
      Child javac = Child.run(upgrade, classes, command);
      if (javac.failed()) {
        breaks.add(example.artifact() + " does not compile\n" + javac.errors());
      } else if (ClassFiles.namesIn(classes).stream().noneMatch(name -> name.endsWith("$$Net"))) {
        breaks.add("The processor wrote no stubs for " + example.artifact());
      }
    }
    return new Findings(examples.size() + " released examples compiled", breaks);
  }

  /** The jar that {@code java -jar} runs. */
  static Path executable(Pom example) {
    return Build.existing(example.built(example.artifact() + ".jar"));
  }

  static String mainClass(Pom example) throws IOException {
    try (JarFile jar = new JarFile(executable(example).toFile())) {
      return jar.getManifest().getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
    }
  }
}
