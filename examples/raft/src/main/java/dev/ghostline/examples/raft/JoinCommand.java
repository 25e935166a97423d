package dev.ghostline.examples.raft;

import dev.ghostline.examples.raft.desktop.Window;
import java.net.InetSocketAddress;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(name = "join", description = "Joins the game at an address.")
final class JoinCommand extends PlayCommand {
  @Parameters(index = "0", paramLabel = "HOST", description = "A name or an address.")
  String host = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PORT",
      description = "Default: ${DEFAULT-VALUE}.")
  int port = RaftGame.DEFAULT_PORT;

  @Override
  public void run() {
    Bounds.check(command, "PORT", port, 1, 65_535);
    InetSocketAddress server = new InetSocketAddress(host, port);
    if (server.isUnresolved()) {
      throw new ParameterException(
          command.commandLine(), "HOST: no address is known for '" + host + "'");
    }
    try (Window window = openWindow()) {
      play(window, List.of(server));
    }
  }
}
