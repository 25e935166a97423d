package dev.ghostline.examples.raft;

import dev.ghostline.examples.raft.desktop.Window;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.InternetProvider;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(name = "join", description = "Joins the game at an address, or with a code.")
final class JoinCommand extends PlayCommand {
  @Parameters(
      index = "0",
      paramLabel = "HOST",
      parameterConsumer = HostOrCode.class,
      description = "A name, an address or a code.")
  String host = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PORT",
      description = "Default: ${DEFAULT-VALUE}.")
  int port = RaftGame.DEFAULT_PORT;

  @Option(
      names = "--lobby",
      paramLabel = "URL",
      description = "The lobby service that knows the code. Default: $GHOSTLINE_LOBBY.")
  @Nullable URI lobby;

  @Override
  public Integer call() throws InterruptedException {
    if (lobby != null || InternetProvider.isCode(host)) {
      joinByCode();
    } else {
      joinByAddress();
    }
    return 0;
  }

  private void joinByCode() throws InterruptedException {
    String url = lobby != null ? lobby.toString() : System.getenv("GHOSTLINE_LOBBY");
    if (url == null) {
      throw new ParameterException(command.commandLine(), "A code needs the host's --lobby URL");
    }
    try (Sessions sessions = sessionsAt(URI.create(url));
        Window window = openWindow()) {
      play(
          window,
          sessions.await(sessions.join(host, player(window), () -> worsen(NettyTransport.open()))),
          List.of());
    }
  }

  private void joinByAddress() {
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
