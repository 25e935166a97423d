package dev.ghostline.compatibility;

import dev.ghostline.compatibility.TestCatalog.TestClass;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javassist.NotFoundException;

/** Runs the released tests, as the released processor compiled them, on today's jars. */
final class ReleasedTests {
  private static final Pattern COUNT = Pattern.compile("\\[ *(\\d+) tests (\\w+) *]");

  private final Upgrade upgrade;
  private final TestCatalog catalog;
  private final Map<TestName, String> leftOut;
  private int passed;
  private int skipped;

  ReleasedTests(Upgrade upgrade) throws IOException, NotFoundException {
    this.upgrade = upgrade;
    catalog = new TestCatalog(upgrade.release());
    leftOut = catalog.leftOut(upgrade.today().root().resolve("rpc-compatibility/left-out.txt"));
  }

  /** Runs each that uses only the public API, unless it is left out by name. */
  Findings runAll() throws IOException, InterruptedException {
    return run(publicTests().filter(this::isKept).toList());
  }

  /**
   * Runs modules, classes or methods. A class needs no package. A test that is left out by name
   * runs only if it is asked for exactly as it is listed.
   */
  Findings runNamed(List<String> names) throws IOException, InterruptedException {
    List<TestName> chosen = new ArrayList<>();
    for (String name : names) {
      List<TestName> matches =
          catalog.classes().stream()
              .filter(type -> type.breach() == null)
              .flatMap(type -> type.tests().stream().filter(test -> isAskedFor(type, test, name)))
              .toList();
      if (matches.isEmpty()) {
        throw new IllegalStateException(
            "No released test that uses only the public API is called " + name + ". Try: list");
      }
      chosen.addAll(matches);
    }
    return run(chosen);
  }

  /** Runs the tests of an example against another build of it, and returns their failures. */
  List<String> runAgainst(String example, Path jar) throws IOException, InterruptedException {
    Pom module = upgrade.release().module(example);
    List<Path> classPath = new ArrayList<>(List.of(jar));
    classPath.addAll(upgrade.dependencies(module));
    return run(module, classPath, testsOf(module).filter(this::isKept).toList());
  }

  /** A line for each test class, and for each entry of the list, that says whether it runs. */
  List<String> describe() {
    List<String> lines = new ArrayList<>();
    for (TestClass type : catalog.classes()) {
      if (type.breach() != null) {
        lines.add("internal  " + type.name() + ": " + type.breach());
      } else if (type.tests().stream().anyMatch(this::isKept)) {
        lines.add("runs      " + type.name());
      }
    }
    leftOut.forEach((entry, reason) -> lines.add("left out  " + entry + ": " + reason));
    return lines;
  }

  private boolean isKept(TestName test) {
    return leftOut.keySet().stream().noneMatch(entry -> entry.covers(test));
  }

  private boolean isAskedFor(TestClass type, TestName test, String name) {
    Predicate<Object> called = full -> ("." + full).endsWith("." + name);
    if (!isKept(test)) {
      return called.test(test)
          || leftOut.keySet().stream().anyMatch(entry -> entry.covers(test) && called.test(entry));
    }
    return type.module().artifact().equals(name) || called.test(type.name()) || called.test(test);
  }

  private Stream<TestName> publicTests() {
    return upgrade.release().modules().stream().flatMap(this::testsOf);
  }

  private Stream<TestName> testsOf(Pom module) {
    return catalog.classes().stream()
        .filter(type -> type.module().equals(module) && type.breach() == null)
        .flatMap(type -> type.tests().stream());
  }

  private Findings run(List<TestName> chosen) throws IOException, InterruptedException {
    List<String> breaks = new ArrayList<>();
    for (Pom module : upgrade.release().modules()) {
      List<TestName> tests = testsOf(module).filter(chosen::contains).toList();
      if (!tests.isEmpty()) {
        breaks.addAll(run(module, upgrade.classPath(module), tests));
      }
    }
    return new Findings(passed + " released tests passed, " + skipped + " skipped", breaks);
  }

  private List<String> run(Pom module, List<Path> code, List<TestName> tests)
      throws IOException, InterruptedException {
    List<Path> classPath = new ArrayList<>(List.of(module.built("test-classes")));
    classPath.addAll(code);
    classPath.add(launcher());
    List<String> command =
        new ArrayList<>(
            List.of(
                "-ea",
                "-Dsun.net.httpserver.nodelay=true",
                "-Dghostline.data=" + upgrade.today().root().resolveSibling("shared/data"),
                "org.junit.platform.console.ConsoleLauncher",
                "execute",
                "--include-engine=junit-jupiter",
                "--details=summary",
                "--disable-banner",
                "--disable-ansi-colors",
                "--fail-if-no-tests"));
    tests.stream()
        .map(TestName::outermost)
        .distinct()
        .forEach(type -> command.add("--select-class=" + type));
    testsOf(module)
        .filter(test -> !tests.contains(test))
        .forEach(test -> command.add("--exclude-methodname=" + Pattern.quote(test.toString())));
    Child junit = Child.java(upgrade, module.directory(), classPath, command);
    boolean ended = count(junit.output());
    if (ended && !junit.failed()) {
      return List.of();
    }
    int failures = junit.output().indexOf("Failures (");
    return List.of(
        "Released tests of "
            + module.artifact()
            + " failed\n"
            + (failures < 0
                ? junit.output() + junit.errors()
                : junit.output().substring(failures)));
  }

  /** Adds up JUnit's summary. False if there is none, as when a test ends the process. */
  private boolean count(String output) {
    Matcher line = COUNT.matcher(output);
    boolean found = false;
    while (line.find()) {
      found = true;
      int tests = Integer.parseInt(line.group(1));
      switch (line.group(2)) {
        case "successful" -> passed += tests;
        case "skipped", "aborted" -> skipped += tests;
        default -> {}
      }
    }
    return found;
  }

  private Path launcher() {
    return upgrade.today().dependencies("rpc-compatibility").stream()
        .filter(jar -> jar.toString().contains("junit-platform-console-standalone"))
        .findFirst()
        .orElseThrow();
  }
}
