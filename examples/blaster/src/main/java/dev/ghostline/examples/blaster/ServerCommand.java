package dev.ghostline.examples.blaster;

import dev.ghostline.examples.blaster.hosting.Host;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "server", description = "Runs a server with no display, until it is stopped.")
final class ServerCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  CommandSpec command;

  @Mixin MatchOptions match = new MatchOptions();
  @Mixin LanOptions lan = new LanOptions();
  @Mixin LineOptions line = new LineOptions();
  @Mixin InspectOption inspect = new InspectOption();

  @Option(names = "--name", description = "What the game is listed as. Default: ${DEFAULT-VALUE}.")
  String name = "Blaster";

  private final CountDownLatch closed = new CountDownLatch(1);

  @Override
  public Integer call() throws InterruptedException {
    match.check(command);
    try (Host host = match.host(lan, Bounds.name(command, name), line.faults(), match.bots)) {
      inspect.start(host.server());
      PrintWriter out = command.commandLine().getOut();
      String code = host.list().code();
      out.println("Listening on UDP port " + host.port());
      if (code != null) {
        out.println("Friends join with the code " + code);
      }
      out.flush();
      stopWithTheProcess(Thread.currentThread());
      host.run();
    } finally {
      closed.countDown();
    }
    return 0;
  }

  /** So that Ctrl-C tells the players, who would otherwise wait for their timeout. */
  private void stopWithTheProcess(Thread game) {
    Runnable stop =
        () -> {
          game.interrupt();
          try {
            closed.await();
          } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
  }
}
