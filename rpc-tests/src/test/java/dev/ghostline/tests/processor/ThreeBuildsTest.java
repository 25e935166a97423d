package dev.ghostline.tests.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three builds of one game, compiled apart, play a match over UDP as separate processes. The newest
 * has a mod, which it takes from a class loader of its own.
 */
class ThreeBuildsTest {
  private static final String LIBRARY = System.getProperty("java.class.path");

  @TempDir Path directory;
  private final List<Process> processes = new ArrayList<>();

  @AfterEach
  void endTheProcesses() {
    processes.forEach(Process::destroyForcibly);
  }

  private Path compile(String name, JavaFileObject... sources) throws IOException {
    Path root = Files.createDirectory(directory.resolve(name));
    return new Javac()
        .with("--class-path", LIBRARY, "-Xlint:-path,-try")
        .compile(root, List.of(sources))
        .path();
  }

  private Path build(int number) throws IOException {
    Path sources = Path.of("src/test/resources/three-builds");
    return compile(
        "build-" + number,
        Sources.file("joust.Main", Files.readString(sources.resolve("Main.txt"))),
        Sources.file(
            "joust.Knight", Files.readString(sources.resolve("Knight-" + number + ".txt"))));
  }

  private Process start(Path build, Object... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Javac.pathOf(List.of(build, LIBRARY)),
                "joust.Main"));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    processes.add(
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start());
    return processes.get(processes.size() - 1);
  }

  private static List<String> outputOf(Process process) throws InterruptedException {
    List<String> lines = process.inputReader().lines().toList();
    assertThat(process.waitFor()).isZero();
    return lines;
  }

  private Path describe(Path build) throws IOException, InterruptedException {
    Path file = build.resolveSibling("schema.txt");
    outputOf(start(build, "describe", file));
    return file;
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void eachSeesTheWholeMatchInItsOwnTerms() throws Exception {
    Path first = build(1);
    Path second = build(2);
    Path third = build(3);
    Path mod =
        compile(
            "mod",
            Sources.file(
                "pets.Cat", "@NetClass public class Cat extends Actor { public Cat() {} }"));

    Process server = start(third, "serve", mod, describe(first), describe(second));
    String port = server.inputReader().readLine();
    Process oldest = start(first, "play", "-", port);
    Process older = start(second, "play", "-", port);
    Process modded = start(third, "play", mod, port);

    assertThat(outputOf(oldest))
        .containsExactlyInAnyOrder(
            "1.0 (older): 5 x Blow[weapon=SWORD], points 5, friend null",
            "2.0 (older): 5 x Blow[weapon=SWORD], points 20, friend null",
            "3.0 + pets: 5 x Blow[weapon=SWORD], points 100, friend null");
    assertThat(outputOf(older))
        .containsExactlyInAnyOrder(
            "1.0 (older): 5 x Blow[weapon=SWORD, force=1], points 5, banner none, friend null",
            "2.0 (older): 5 x Blow[weapon=AXE, force=4], points 20, banner none, friend null",
            "3.0 + pets: 5 x Blow[weapon=AXE, force=30], points 150, banner none, friend null");
    assertThat(outputOf(modded))
        .containsExactlyInAnyOrder(
            "1.0 (older): 5 x Blow[force=1, weapon=SWORD], score 5, friend Cat#1",
            "2.0 (older): 5 x Blow[force=4, weapon=AXE], score 20, friend Cat#1",
            "3.0 + pets: 5 x Blow[force=30, weapon=MACE], score 150, friend Cat#1");
    assertThat(outputOf(server))
        .containsExactlyInAnyOrder("1.0 (older) LEFT", "2.0 (older) LEFT", "3.0 + pets LEFT");
  }
}
