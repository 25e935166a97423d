package arena;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TwoProcessesTest {
  @Test
  void callsAndStateCrossUdp() throws Exception {
    Process server = start();
    Process client = start(server.inputReader().readLine());

    assertEquals(
        List.of("gold 0 to 7", "clink", "thank you"), client.inputReader().lines().toList());
    assertEquals(List.of("deposit 7", "clink"), server.inputReader().lines().toList());
    assertEquals(0, client.waitFor());
    assertEquals(0, server.waitFor());
  }

  private static Process start(String... args) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), "arena.Main"));
    command.addAll(List.of(args));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    CompletableFuture.delayedExecutor(60, TimeUnit.SECONDS).execute(process::destroyForcibly);
    return process;
  }
}
