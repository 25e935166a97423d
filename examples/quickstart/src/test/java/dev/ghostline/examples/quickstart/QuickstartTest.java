package dev.ghostline.examples.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class QuickstartTest {
  private final List<Process> processes = new CopyOnWriteArrayList<>();

  private Process start(String... args) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), Quickstart.class.getName()));
    command.addAll(List.of(args));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    processes.add(process);
    return process;
  }

  /** All that it prints until it ends by itself, without the actors' ids. */
  private static List<String> outputOf(Process process) throws InterruptedException {
    List<String> lines =
        process.inputReader().lines().map(line -> line.replaceAll("#\\d+", "")).toList();
    assertThat(process.waitFor()).as("exit code after %s", lines).isZero();
    return lines;
  }

  @AfterEach
  void stop() {
    processes.forEach(Process::destroyForcibly);
  }

  @Test
  void aServerAndTwoClientsPlayAndEnd() throws Exception {
    List<String> lines = outputOf(start());

    assertThat(lines).filteredOn("[server] Weapon multicastFireEffects()"::equals).hasSize(4);
    assertThat(lines)
        .contains("[ann] Weapon multicastFireEffects()", "[bob] Weapon multicastFireEffects()");
    assertThat(lines)
        .filteredOn(line -> line.endsWith("clientOutOfAmmo()"))
        .containsExactlyInAnyOrder(
            "[ann] Weapon (mine) clientOutOfAmmo()", "[bob] Weapon (mine) clientOutOfAmmo()");
  }

  @Test
  void serverAndClientRunAsProcessesOfTheirOwn() throws Exception {
    Process server = start("server", "127.0.0.1", "0");
    String port = server.inputReader().readLine().replaceAll("\\D", "");

    assertThat(outputOf(start("client", "127.0.0.1", port)))
        .containsSubsequence(
            "[client] Weapon (mine) multicastFireEffects()",
            "[client] Weapon (mine) clientOutOfAmmo()")
        .anyMatch(line -> line.endsWith("-> 0"));
    assertThat(outputOf(server))
        .contains("[server] Weapon serverFire(12.0)")
        .endsWith("[server] PlayerController left");
  }
}
