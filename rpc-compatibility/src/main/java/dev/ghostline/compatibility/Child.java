package dev.ghostline.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program that has run to its end, and what it printed. */
record Child(int status, String output, String errors) {
  private static final long LONGEST_MINUTES = 10;

  /** Runs a main class. The arguments may start with options for the JVM. */
  static Child java(Upgrade upgrade, Path directory, List<Path> classPath, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(jdkTool("java"), "-XX:TieredStopAtLevel=1", "-cp", joined(classPath)));
    command.addAll(arguments);
    return run(upgrade, directory, command);
  }

  static Child run(Upgrade upgrade, Path directory, List<String> command)
      throws IOException, InterruptedException {
    Path logs = upgrade.scratch("process");
    Path output = logs.resolve("output.txt");
    Path errors = logs.resolve("errors.txt");
    Files.write(logs.resolve("command.txt"), command);
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile())
            .start();
    if (!process.waitFor(LONGEST_MINUTES, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      return new Child(
          -1,
          text(output),
          "It was stopped after " + LONGEST_MINUTES + " minutes.\n" + text(errors));
    }
    return new Child(process.exitValue(), text(output), text(errors));
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  static String joined(List<Path> classPath) {
    return classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  boolean failed() {
    return status != 0;
  }

  // Not Files.readString, which throws if a test prints in another encoding.
  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
