package bank;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class PackagingTest {
  @Test
  void itRunsOnTheModulePath() throws Exception {
    String modules = "target/packaged-game-1.jar" + File.pathSeparator + "target/dependency";
    assertEquals(
        List.of("true", "bank 7"), run("--module-path", modules, "--module", "bank/bank.Main"));
  }

  @Test
  void itRunsAsOneJar() throws Exception {
    assertEquals(List.of("true", "null 7"), run("-jar", "target/game.jar"));
  }

  private static List<String> run(String... args) throws Exception {
    List<String> command = new ArrayList<>(List.of(args));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    CompletableFuture.delayedExecutor(60, TimeUnit.SECONDS).execute(process::destroyForcibly);
    List<String> lines = process.inputReader().lines().toList();
    assertEquals(0, process.waitFor());
    return lines;
  }
}
