package dev.ghostline.examples.raft;

import dev.ghostline.examples.raft.desktop.Window;
import dev.ghostline.examples.raft.hosting.Host;
import dev.ghostline.examples.raft.rules.Voyage;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "host", description = "Hosts a game and plays in it.")
final class HostCommand extends PlayCommand {
  @Option(
      names = "--port",
      description = "The UDP port; 0 takes a free one. Default: ${DEFAULT-VALUE}.")
  int port = RaftGame.DEFAULT_PORT;

  @Option(names = "--loopback", description = "Lets in players on this machine alone.")
  boolean loopback;

  @Option(names = "--bots", paramLabel = "N", description = "Adds bots to the crew.")
  int bots;

  @Option(names = "--seed", paramLabel = "N", description = "Picks what is buried where.")
  long seed = System.nanoTime();

  @Override
  public void run() {
    Bounds.check(command, "--port", port, 0, 65_535);
    Bounds.check(command, "--bots", bots, 0, Voyage.MOST_PLAYERS - 1);
    InetAddress self = InetAddress.getLoopbackAddress();
    try (Window window = openWindow();
        Host host =
            new Host(
                loopback ? new InetSocketAddress(self, port) : new InetSocketAddress(port),
                bots,
                seed)) {
      command.commandLine().getOut().println("Hosting on UDP port " + host.port());
      // The host comes in over loopback, so that an added ping applies to them too.
      play(window, new InetSocketAddress(self, host.port()));
    }
  }
}
