package dev.ghostline.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a scenario in a process of its own, so that it has the heap and flags that it needs however
 * it was started.
 */
final class Jvm {
  private static final String FORKED = "ghostline.bench.forked";

  private Jvm() {}

  static boolean isForked() {
    return Boolean.getBoolean(FORKED);
  }

  static ProcessBuilder command(Class<?> main, int heapMegabytes, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + heapMegabytes + "m",
                "-Xmx" + heapMegabytes + "m",
                "-XX:+AlwaysPreTouch",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                "-XX:+ExitOnOutOfMemoryError",
                // It uses no core beside the game, and a full collection leaves only what is live.
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                // Aeron's buffers need it.
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-D" + FORKED + "=true",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(arguments);
    return new ProcessBuilder(command);
  }
}
