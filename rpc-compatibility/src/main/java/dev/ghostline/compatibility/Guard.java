package dev.ghostline.compatibility;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javassist.NotFoundException;

/** The command line. The script {@code rpc-tests/compatibility} builds both trees and starts it. */
public final class Guard {
  private Guard() {}

  /** Takes the release's tree, today's tree, and then the script's own arguments. */
  public static void main(String[] args) throws IOException, NotFoundException {
    Build today = Build.at(Path.of(args[1]));
    Path work = today.module("rpc-compatibility").built("last-run");
    delete(work);
    Upgrade upgrade = new Upgrade(Build.at(Path.of(args[0])), today, work);
    List<String> words = List.of(args).subList(2, args.length);

    boolean passed = true;
    if (words.equals(List.of("list"))) {
      new ReleasedTests(upgrade).describe().forEach(System.out::println);
    } else if (words.size() > 1 && words.get(0).equals("test")) {
      List<String> names = words.subList(1, words.size());
      passed = report("test", () -> Findings.of(() -> new ReleasedTests(upgrade).runNamed(names)));
    } else {
      for (Step step : words.isEmpty() ? List.of(Step.values()) : steps(words)) {
        passed &= report(step.toString(), () -> step.run(upgrade));
      }
    }
    if (!passed) {
      System.out.println("The command and the output of each process are in " + work);
      System.exit(1);
    }
  }

  private static List<Step> steps(List<String> words) {
    List<Step> steps = new ArrayList<>();
    for (String word : words) {
      Optional<Step> step =
          Stream.of(Step.values()).filter(known -> known.toString().equals(word)).findFirst();
      if (step.isEmpty()) {
        System.err.println(
            "There is no step " + word + ". The steps are " + List.of(Step.values()));
        System.exit(2);
      }
      steps.add(step.orElseThrow());
    }
    return steps;
  }

  private static boolean report(String name, Supplier<Findings> check) {
    System.out.printf("%-12s", name);
    System.out.flush();
    Findings findings = check.get();
    System.out.println(
        (findings.breaks().isEmpty() ? "ok      " : "FAILED  ") + findings.examined());
    findings.breaks().forEach(text -> System.out.print(text.indent(4)));
    return findings.breaks().isEmpty();
  }

  private static void delete(Path directory) throws IOException {
    if (Files.exists(directory)) {
      try (Stream<Path> files = Files.walk(directory)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
