package dev.ghostline.examples.blaster;

import dev.ghostline.examples.blaster.view.Window;
import dev.ghostline.sessions.http.InternetProvider;
import java.net.InetSocketAddress;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "join",
    description = "Joins the game at an address or with a code, or the first one on the LAN.")
final class JoinCommand implements Runnable {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  CommandSpec command;

  @Mixin PlayerOptions player = new PlayerOptions();

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "HOST",
      parameterConsumer = HostOrCode.class,
      description = "A name, an address or a code.")
  @Nullable String host;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PORT",
      description = "Default: ${DEFAULT-VALUE}.")
  int port = MatchOptions.DEFAULT_PORT;

  @Override
  public void run() {
    Bounds.check(command, "PORT", port, 1, 65_535);
    String code = host;
    if (code != null && (player.lan.lobby != null || InternetProvider.isCode(code))) {
      player.lan.lobby = player.lan.lobby != null ? player.lan.lobby : defaultLobby();
      player.play(new MatchOptions(), window -> window.join(code));
      return;
    }
    InetSocketAddress address = host == null ? null : new InetSocketAddress(host, port);
    player.play(
        new MatchOptions(), address == null ? Window::joinAny : window -> window.join(address));
  }

  private URI defaultLobby() {
    String url = System.getenv("GHOSTLINE_LOBBY");
    if (url == null) {
      throw new ParameterException(command.commandLine(), "A code needs the host's --lobby URL");
    }
    return URI.create(url);
  }
}
